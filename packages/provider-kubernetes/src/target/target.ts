import { allEnded, type Target } from '@pctl/core/provider';
import { ignoring } from '../api/connection';
import { streamLogs } from '../attach/logs';
import { runOneOff } from '../attach/one-off';
import type { Options } from '../base/options';
import { dropNamespace, removeNamespace } from '../cluster/namespace';
import { sync } from '../cluster/objects';
import { recordsOf } from '../cluster/records';
import type { Scope } from '../cluster/scope';
import { Images } from '../images/images';
import { obstacleTo, restore } from '../images/restore';
import { bundlesOf } from '../manifests/files';
import type { ClusterService } from '../manifests/meta';
import { execCommand } from '../pods/exec';
import { prune, remove, stop } from '../rollout/remove';
import { Rollouts } from '../rollout/rollouts';
import { readBundle } from '../stack/local-files';
import { deleteClaims, endTrials, listClaims, removeSharedClass } from '../storage/claims';
import { warnOfHiddenFiles } from '../storage/hidden-files';
import { hasData, isEmpty, isLost } from '../storage/stores';
import { check } from './check';
import { observe } from './observe';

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
    check(desired, context) {
      if (!model?.options.helperImage) model = desired.service;
      return check(scope, desired, context);
    },
    async prepare(desired, image, context) {
      await allEnded(bundlesOf(desired).map(async (bundle) => sync(scope, readBundle(desired, bundle))));
      await warnOfHiddenFiles(scope, desired, image, context);
    },
    async apply(revision, context) {
      await rollouts.apply(revision, context);
      return {
        ready: () => rollouts.ready(revision, context),
        promote: () => rollouts.promote(revision, context),
        confirm: () => rollouts.confirm(revision, context),
      };
    },
    reinstate: (service, _revision, work) => rollouts.reinstate(service, work),
    remove: (service, work) => remove(scope, service, work),
    stop: (service, work) => stop(scope, service, work),
    async cleanUp(request) {
      await endTrials(scope, request.current);
      await prune(scope, request);
      await images.prune(request);
    },
    async teardown() {
      await removeSharedClass(scope).catch(ignoring(403));
      await removeNamespace(scope);
    },
    images: {
      find: (desired, previous) => images.find(desired, previous),
      provide: (desired, context) => images.prepare(desired, context),
    },
    volumes: {
      hasData: (store) => hasData(scope, store),
      isLost: (store) => isLost(scope, store),
      isEmpty: async (store) => model !== undefined && isEmpty(scope, store, model),
      list: (_held, external) => listClaims(scope, external),
      delete: (claims) => deleteClaims(scope, claims),
    },
    revisions: {
      obstacleTo: async (revision) => (await obstacleTo(scope, revision)) ?? images.obstacleTo(revision),
      refetch: (revision, work) => restore(scope, revision, work),
    },
    attach: {
      logs: (request) => streamLogs(scope, request),
      exec: (service, request) => execCommand(scope, service, request),
      run: (revision, request, context) => runOneOff(scope, revision, request, context),
    },
    async close() {
      if (scope.madeNamespace) await retreat().catch(() => undefined);
      api.connection.close();
      await Promise.all([images.close(), scope.cloud?.close()]);
    },
  };
}
