import type { V1PodSpec } from '@kubernetes/client-node';
import { formatDuration, type Work } from '@pctl/core/provider';
import { ignoring } from '../api/connection';
import { isDeleted, type Manifest, type Pod } from '../api/kinds';
import { discard, findLive, replace, sync, wasEdited } from '../cluster/objects';
import { poll, type Scope } from '../cluster/scope';
import { type ApplyContext, type ClusterRevision, type ClusterService, NOTES } from '../manifests/meta';
import { FILLER } from '../manifests/mounts';
import { ownClaims, slotsOf } from '../manifests/storage';
import { replicasFor, revisionOf, type Workload } from '../manifests/workload';
import { claimsOf, takeInventory } from '../pods/inventory';
import { isRolledOut, jobEnd } from '../pods/status';
import { awaitEnded } from './remove';

type Deployment = Manifest<'Deployment'>;

const REINSTATE_MS = 600_000;

async function awaitOldPods(scope: Scope, whose: string, list: () => Promise<Pod[]>, context: ApplyContext) {
  if (await awaitEnded(scope, list, context, context.timeoutMs)) return;
  throw scope.error(`pods ${whose} still terminating after ${formatDuration(context.timeoutMs)}`);
}

/** Removes a workload whose pods must be gone before the next one's start. */
async function retire(scope: Scope, service: ClusterService, old: Workload, context: ApplyContext): Promise<void> {
  await discard(scope, old, context.signal);
  await awaitOldPods(scope, `for "${service.id}"`, () => scope.podsOf(service.name), context);
}

/** A claim that was deleted by hand stays until its pods have gone, and only then can a new one take its name. */
export async function releaseDeletedClaims(
  scope: Scope,
  revision: ClusterRevision,
  context: ApplyContext,
): Promise<void> {
  // Core lets a service go on from a lost store only by the user's word, and then calls its store new.
  if (!context.settingUp) return;
  const claims = await scope.list('PersistentVolumeClaim', { brief: true });
  const own = ownClaims(slotsOf(revision));
  const deleted = claims.filter(isDeleted).flatMap(({ metadata: { name } }) => (own.includes(name) ? name : []));
  if (deleted.length === 0) return;
  // Every service on such a claim has drifted, and so gets its workload back in this run.
  for (const workload of (await takeInventory(scope)).workloads) {
    const isOnIt = claimsOf({ spec: workload.spec?.template.spec }).some((name) => deleted.includes(name));
    if (isOnIt) await discard(scope, workload, context.signal);
  }
}

/** Clears the way for a workload of a kind that the service does not have yet. */
export async function clearOldPods(
  scope: Scope,
  service: ClusterService,
  desired: Workload,
  context: ApplyContext,
  live: Workload[],
) {
  for (const old of live) if (old.kind !== desired.kind) await retire(scope, service, old, context);
  const claims = claimsOf({ spec: desired.spec?.template.spec });
  if (claims.length === 0 || live.some(({ kind }) => kind === desired.kind)) return;
  // Pods can outlast their workload, as after a rename or a destroy, and go on writing to the claims of a new one.
  const isLeaving = (pod: Pod): boolean => isDeleted(pod) && claimsOf(pod).some((name) => claims.includes(name));
  const list = async (): Promise<Pod[]> => (await scope.list('Pod')).filter(isLeaving);
  await awaitOldPods(scope, `on the claims of "${service.id}"`, list, context);
}

/** A Job cannot be changed. One that an interrupted run started is waited for, and not started again. */
export async function applyJob(scope: Scope, service: ClusterService, desired: Manifest<'Job'>, context: ApplyContext) {
  const live = await findLive(scope, desired);
  const runsOf = ({ spec }: Manifest<'Job'>): number => spec?.completions ?? 1;
  const isSame = live && revisionOf(live) === revisionOf(desired) && runsOf(live) >= runsOf(desired);
  if (isSame && !context.force && jobEnd(live)?.type !== 'Failed') return live;
  if (live) await retire(scope, service, live, context);
  return replace(scope, desired);
}

/**
 * Pods of the right revision are not replaced for what mattered only as they started: the group that they joined, whose
 * version of a file counted, and the text of our script, which another version of pctl may have written. Nor are they for
 * how they are called and drained, which follows from more than the revision.
 */
function asStarted(desired: V1PodSpec, live: V1PodSpec | undefined): V1PodSpec {
  const filler = live?.initContainers?.find(({ name }) => name === FILLER);
  const script = filler?.command?.[1];
  const isChoice = ({ name }: { name: string }): boolean => name === 'PCTL_OVERWRITE';
  const [together] = desired.affinity?.podAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
  return {
    ...desired,
    hostAliases: live?.hostAliases,
    terminationGracePeriodSeconds: live?.terminationGracePeriodSeconds,
    containers: desired.containers?.map((each) => ({ ...each, lifecycle: live?.containers[0]?.lifecycle })),
    affinity: (together?.labelSelector?.matchLabels && live?.affinity) || desired.affinity,
    initContainers: desired.initContainers?.map((each) => {
      const [program = '', , ...words] = each.command ?? [];
      if (!script || each.name !== FILLER) return each;
      const env = [...(each.env ?? []).filter((entry) => !isChoice(entry)), ...(filler.env ?? []).filter(isChoice)];
      return { ...each, command: [program, script, ...words], env: env.length > 0 ? env : undefined };
    }),
  };
}

export function keepsPods(live: Workload | undefined, revision: string | undefined, anew: boolean): boolean {
  return live !== undefined && !anew && revisionOf(live) === revision && !wasEdited(live);
}

export function merged(
  service: ClusterService,
  desired: Deployment,
  live: Deployment | undefined,
  anew: boolean,
): Deployment {
  const spec = desired.spec as NonNullable<Deployment['spec']>;
  const { metadata } = spec.template;
  const restarted = anew ? new Date().toISOString() : live?.spec?.template.metadata?.annotations?.[NOTES.restarted];
  const annotations = restarted ? { ...metadata?.annotations, [NOTES.restarted]: restarted } : metadata?.annotations;
  const pod = spec.template.spec as V1PodSpec;
  return {
    ...desired,
    // The autoscaler's count is written back only if it still stands.
    metadata: { ...desired.metadata, resourceVersion: live?.metadata.resourceVersion },
    spec: {
      ...spec,
      replicas: replicasFor(service, live?.spec?.replicas),
      template: {
        metadata: { ...metadata, annotations },
        spec: keepsPods(live, revisionOf(desired), anew) ? asStarted(pod, live?.spec?.template.spec) : pod,
      },
    },
  };
}

export async function applyDeployment(
  scope: Scope,
  service: ClusterService,
  desired: Deployment,
  { force, restart, stopsFirst, signal, timeoutMs }: ApplyContext,
): Promise<Workload> {
  const spec = stopsFirst && desired.spec ? { ...desired.spec, strategy: { type: 'Recreate' } } : desired.spec;
  const applied = await poll(timeoutMs, signal, async () => {
    const live = await findLive(scope, desired);
    return replace(scope, merged(service, { ...desired, spec }, live, force || restart), live).catch(ignoring(409));
  });
  if (!applied) throw scope.error(`something else keeps changing the Deployment of "${service.id}"`);
  return applied.metadata.annotations?.[NOTES.completed]
    ? scope.api.patch(applied, { metadata: { annotations: { [NOTES.completed]: null } } })
    : applied;
}

/** With its records lost, the Deployment that this connection first found is all that is known of the service's past. */
export async function reinstate(scope: Scope, service: string, { signal }: Work): Promise<void> {
  const old = scope.originals.get(service);
  if (old?.kind !== 'Deployment') return;
  const { name, labels, annotations = {} } = old.metadata;
  const ours = Object.entries(annotations).filter(([key]) => key.startsWith('pctl/') && key !== NOTES.applied);
  await sync(scope, { ...old, metadata: { name, labels, annotations: Object.fromEntries(ours) }, status: undefined });
  const isBack = await poll(REINSTATE_MS, signal, async () => {
    const now = await scope.api.get('Deployment', name);
    return now && (isRolledOut(now) || !isRolledOut(old));
  });
  if (!isBack) throw scope.error(`rollout timeout for "${scope.serviceNamed(service).id}"`);
}
