import {
  type Address,
  type ConnectContext,
  canonical,
  type Env,
  PctlError,
  type Provider,
  type Target,
} from '@pctl/core/provider';
import * as z from 'zod/mini';
import { Api } from './api/api';
import { Connection } from './api/connection';
import { askCloud } from './api/deadline';
import { checkStateEntry, choose, configOf, followed, loadKubeconfig } from './api/kubeconfig';
import type { Cloud, Flavour } from './base/flavour';
import { type Options, serviceOptions } from './base/options';
import { Scope } from './cluster/scope';
import { isShared, ownClaims, slotsOf } from './manifests/storage';
import { isAutoscaled } from './manifests/workload';
import { derive } from './stack/derive';
import { render } from './stack/render';
import { support } from './stack/support';
import { lacksOptions, validate } from './stack/validate';
import { targetOf } from './target/target';

/** The clouds' libraries take no signal for a sign-in, and wait without end for some operations. */
async function openCloud(flavour: Flavour, context: ConnectContext): Promise<Cloud | undefined> {
  const { signal } = context;
  const cloud = await askCloud(`sign in to ${flavour.name}`, async () => flavour.connect?.(context), signal);
  if (!cloud) return undefined;
  const { registry } = cloud;
  return {
    ...cloud,
    registry: {
      ...registry,
      login: (url) => askCloud(`log in to ${url}`, () => registry.login(url), signal),
      ensure: (url) => askCloud(`create ${url}`, () => registry.ensure(url), signal),
      deleteTag: (url, tag) => askCloud(`delete ${url}:${tag}`, () => registry.deleteTag(url, tag), signal),
    },
  };
}

async function connect(flavour: Flavour, context: ConnectContext): Promise<Target<Options>> {
  const { address, env } = context;
  if (lacksOptions(flavour, address))
    throw new PctlError('invalid', `[${flavour.name}] missing required options (${flavour.required?.join(', ')})`);
  const cloud = await openCloud(flavour, context);
  const choice = cloud ? { namespace: String(address.namespace) } : choose(address, env);
  const config = await (cloud ? configOf(cloud.endpoint) : loadKubeconfig(choice.context, env));
  const advice = cloud?.accessAdvice ?? 'renew the credentials in your kubeconfig';
  const connection = new Connection(config, advice, context.signal);
  return targetOf(new Scope(new Api(connection, choice.namespace), context, flavour, cloud));
}

/** A provider for one kind of cluster. */
export function clusterProvider(flavour: Flavour): Provider<Options> {
  const { name, options, addressKeys, credentialKeys, complete, describe } = flavour;
  /** By address, as at the connection: the user may switch contexts while a deploy is under way. */
  const reached = new Map<string, unknown>();
  return {
    name,
    options,
    addressKeys,
    credentialKeys,
    complete,
    describe,
    support,
    masksQuotes: true,
    derive: (services) => derive(services, flavour),
    validate: (services, address) => validate(services, address, flavour),
    stateFields(revision, address) {
      const { service } = revision;
      const hasPvc = ownClaims(slotsOf(revision)).length > 0;
      return {
        hasHpa: isAutoscaled(service),
        hasRbac: Boolean(service.options.rbac?.length),
        hasPvc,
        hasPv: hasPvc && isShared(service),
        hasPullSecret: Boolean(service.options.pullSecret),
        followed: reached.get(canonical(address)),
      };
    },
    checkStateEntry,
    render: async (desired, request) => render(desired, request, flavour),
    async connect(context) {
      if (!flavour.connect) reached.set(canonical(context.address), followed(context.address, context.env));
      return connect(flavour, context);
    },
  };
}

function describe(address: Address, env: Env): string {
  const { context, namespace } = choose(address, env);
  return `${context ?? 'no context'}/${namespace}`;
}

/** Any cluster that the user's kubeconfig leads to. */
export function kubernetes(): Provider<Options> {
  return clusterProvider({
    name: 'kubernetes',
    options: z.object({ context: z.optional(z.string()), ...serviceOptions }),
    addressKeys: ['context', 'namespace'],
    describe,
  });
}
