import { allEnded, type Target } from '@pctl/core';
import { ignoring } from '../api/connection';
import { execCommand } from '../attach/exec';
import { streamLogs } from '../attach/logs';
import { runOneOff } from '../attach/one-off';
import { Images } from '../images/images';
import { readBundle } from '../local-files';
import { bundlesOf } from '../manifests/files';
import type { ClusterService } from '../manifests/meta';
import type { Options } from '../options';
import { Rollouts } from '../rollout/rollouts';
import { check } from './check';
import { deleteClaims, endTrials, listClaims, removeSharedClass } from './claims';
import { warnOfHiddenFiles } from './hidden-files';
import { dropNamespace, removeNamespace } from './namespace';
import { sync } from './objects';
import { observe } from './observe';
import { recordsOf } from './records';
import { prune, remove, stop } from './remove';
import { obstacleTo, restore } from './restore';
import type { Scope } from './scope';
import { hasData, isEmpty, isLost } from './stores';

export function targetOf(scope: Scope): Target<Options> {
  const { api } = scope;
  const images = new Images(scope);
  const rollouts = new Rollouts(scope);
  const records = recordsOf(scope);
  /** The lock needs a namespace, which a deploy that is then refused must not leave behind. */
  const retreat = async (): Promise<unknown> => (await records.keys()).length === 0 && dropNamespace(scope);
  /** A pod that looks into a store goes by the settings of a service, best of one that names a helper image. */
  let model: ClusterService | undefined;
  return {
    records,
    autoscales: true,
    identity: async () => `${api.connection.server} ${api.namespace}`,
    observe: () => observe(scope),
    findImage: (wanted, previous) => images.find(wanted, previous),
    check(wanted, context) {
      if (!model?.options.helperImage) model = wanted.service;
      return check(scope, wanted, context);
    },
    hasData: (store) => hasData(scope, store),
    isLost: (store) => isLost(scope, store),
    isEmpty: async (store) => model !== undefined && isEmpty(scope, store, model),
    async prepare(wanted, context) {
      const image = await images.prepare(wanted, context);
      await allEnded(bundlesOf(wanted).map(async (bundle) => sync(scope, readBundle(wanted, bundle))));
      await warnOfHiddenFiles(scope, wanted, image, context);
      return image;
    },
    obstacleTo: async (revision) => (await obstacleTo(scope, revision)) ?? images.obstacleTo(revision),
    restore: (revision, work) => restore(scope, revision, work),
    apply: (revision, context) => rollouts.apply(revision, context),
    ready: (revision, context) => rollouts.ready(revision, context),
    promote: (revision, context) => rollouts.promote(revision, context),
    confirm: (revision, context) => rollouts.confirm(revision, context),
    reinstate: (service, _revision, work) => rollouts.reinstate(service, work),
    remove: (service, work) => remove(scope, service, work),
    stop: (service, work) => stop(scope, service, work),
    async cleanUp(request) {
      await endTrials(scope, request.current);
      await prune(scope, request);
      await images.prune(request);
    },
    listData: (_held, external) => listClaims(scope, external),
    deleteData: (claims) => deleteClaims(scope, claims),
    async vacate() {
      await removeSharedClass(scope).catch(ignoring(403));
      await removeNamespace(scope);
    },
    logs: (request) => streamLogs(scope, request),
    exec: (service, request) => execCommand(scope, service, request),
    run: (revision, request, context) => runOneOff(scope, revision, request, context),
    async close() {
      if (scope.madeNamespace) await retreat().catch(() => undefined);
      api.connection.close();
      await Promise.all([images.close(), scope.cloud?.close()]);
    },
  };
}
