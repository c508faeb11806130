import {
  type Address,
  type ConnectContext,
  canonical,
  type Env,
  PctlError,
  type Provider,
  type Target,
} from '@pctl/core';
import * as z from 'zod/mini';
import { Api } from './api/api';
import { Connection } from './api/connection';
import { choose, configOf, followed, loadKubeconfig, strayed } from './api/kubeconfig';
import { derive } from './derive';
import type { Flavour } from './flavour';
import { isShared, ownClaims, slotsOf } from './manifests/storage';
import { isAutoscaled } from './manifests/workload';
import { type Options, serviceOptions } from './options';
import { render } from './render';
import { support } from './support';
import { Scope } from './target/scope';
import { targetOf } from './target/target';
import { missingOptions, validate } from './validate';

async function connect(flavour: Flavour, context: ConnectContext): Promise<Target<Options>> {
  const { address, env } = context;
  const missing = missingOptions(flavour, address);
  if (missing) throw new PctlError('invalid', `[${flavour.name}] ${missing}`);
  const cloud = await flavour.connect?.(context);
  const choice = cloud ? { namespace: String(address.namespace) } : choose(address, env);
  const config = await (cloud ? configOf(cloud.endpoint) : loadKubeconfig(choice.context, env));
  const connection = new Connection(config, cloud?.accessAdvice ?? 'renew the credentials in your kubeconfig');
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
    strayed,
    render: async (wanted, request) => render(wanted, request, flavour),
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
