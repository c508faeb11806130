import type { V1PodSpec } from '@kubernetes/client-node';
import { type ApplyContext, formatDuration } from '@pctl/core/provider';
import { ignoring } from '../api/connection';
import type { Manifest } from '../api/kinds';
import type { Options } from '../base/options';
import { counterpart, discard, replace, wasEdited } from '../cluster/objects';
import { poll, type Scope } from '../cluster/scope';
import { type ClusterRevision, type ClusterService, NOTES } from '../manifests/meta';
import { FILLER } from '../manifests/mounts';
import { ownClaims, slotsOf } from '../manifests/storage';
import { replicasFor, revisionOf, type Workload } from '../manifests/workload';
import { endStuckHooks } from '../pods/hooks';
import { claimsOf, takeInventory } from '../pods/inventory';
import { hasEnded, jobEnd } from '../pods/verdict';
import { awaitPodsGone } from './remove';

type Context = ApplyContext<Options>;
type Deployment = Manifest<'Deployment'>;

/** Removes a workload whose pods must be gone before the next one's start. */
export async function retire(scope: Scope, service: ClusterService, old: Workload, context: Context): Promise<void> {
  await discard(scope, old, context.signal);
  if (await awaitPodsGone(scope, service.name, context, { limitMs: context.timeoutMs })) return;
  throw scope.error(`pods for "${service.id}" still terminating after ${formatDuration(context.timeoutMs)}`);
}

/** A claim that was deleted by hand stays until its pods have gone, and only then can a new one take its name. */
export async function releaseDoomedClaims(scope: Scope, revision: ClusterRevision, context: Context): Promise<void> {
  // Core lets a service go on from a lost store only by the user's word, and then calls its store new.
  if (!context.settingUp) return;
  const claims = await scope.api.list('PersistentVolumeClaim', { labels: scope.labels, brief: true });
  const doomed = ownClaims(slotsOf(revision)).filter((name) =>
    claims.some(({ metadata }) => metadata.name === name && metadata.deletionTimestamp),
  );
  if (doomed.length === 0) return;
  // Every service on such a claim has drifted, and so gets its workload back in this run.
  for (const workload of (await takeInventory(scope)).workloads) {
    const isOnIt = claimsOf({ spec: workload.spec?.template.spec }).some((name) => doomed.includes(name));
    if (isOnIt) await discard(scope, workload, context.signal);
  }
}

/** Pods can outlast their workload, as after a rename or a destroy, and go on writing to the claims of a new one. */
export async function awaitLeavers(
  scope: Scope,
  service: ClusterService,
  wanted: Workload,
  context: Context,
): Promise<void> {
  const claims = claimsOf({ spec: wanted.spec?.template.spec });
  if (claims.length === 0) return;
  const isLeaving = (pod: Manifest<'Pod'>): boolean =>
    Boolean(pod.metadata.deletionTimestamp) && !hasEnded(pod) && claimsOf(pod).some((name) => claims.includes(name));
  const isFree = await poll(context.timeoutMs, context.signal, async () => {
    const leaving = (await scope.api.list('Pod', { labels: scope.labels })).filter(isLeaving);
    if (leaving.length === 0) return true;
    await endStuckHooks(scope, leaving);
    context.progress('waiting for pods to stop');
    return false;
  });
  if (!isFree)
    throw scope.error(
      `pods on the claims of "${service.id}" still terminating after ${formatDuration(context.timeoutMs)}`,
    );
}

/** A Job cannot be changed. One that an interrupted run started is waited for, and not started again. */
export async function applyJob(
  scope: Scope,
  service: ClusterService,
  wanted: Manifest<'Job'>,
  context: Context,
): Promise<Workload> {
  const live = await counterpart(scope, wanted);
  const runsOf = ({ spec }: Manifest<'Job'>): number => spec?.completions ?? 1;
  const isSame = live && revisionOf(live) === revisionOf(wanted) && runsOf(live) >= runsOf(wanted);
  if (isSame && !context.force && jobEnd(live)?.type !== 'Failed') return live;
  if (live) await retire(scope, service, live, context);
  return replace(scope, wanted);
}

/**
 * Pods of the right revision are not replaced for what mattered only as they started: the group that they joined, whose
 * version of a file counted, and the text of our script, which another version of pctl may have written.
 */
function asStarted(wanted: V1PodSpec, live: V1PodSpec | undefined): V1PodSpec {
  const filler = live?.initContainers?.find(({ name }) => name === FILLER);
  const script = filler?.command?.[1];
  const isChoice = ({ name }: { name: string }): boolean => name === 'PCTL_OVERWRITE';
  const [together] = wanted.affinity?.podAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
  return {
    ...wanted,
    affinity: (together?.labelSelector?.matchLabels && live?.affinity) || wanted.affinity,
    initContainers: wanted.initContainers?.map((each) => {
      const [program = '', , ...words] = each.command ?? [];
      if (!script || each.name !== FILLER) return each;
      const env = [...(each.env ?? []).filter((entry) => !isChoice(entry)), ...(filler.env ?? []).filter(isChoice)];
      return { ...each, command: [program, script, ...words], env: env.length > 0 ? env : undefined };
    }),
  };
}

export function merged(
  service: ClusterService,
  wanted: Deployment,
  live: Deployment | undefined,
  anew: boolean,
): Deployment {
  const spec = wanted.spec as NonNullable<Deployment['spec']>;
  const { metadata } = spec.template;
  const restarted = anew ? new Date().toISOString() : live?.spec?.template.metadata?.annotations?.[NOTES.restarted];
  const annotations = restarted ? { ...metadata?.annotations, [NOTES.restarted]: restarted } : metadata?.annotations;
  const pod = spec.template.spec as V1PodSpec;
  const stays = live && !anew && revisionOf(live) === revisionOf(wanted) && !wasEdited(live);
  return {
    ...wanted,
    // The autoscaler's count is written back only if it still stands.
    metadata: { ...wanted.metadata, resourceVersion: live?.metadata.resourceVersion },
    spec: {
      ...spec,
      replicas: replicasFor(service, live?.spec?.replicas),
      template: {
        metadata: { ...metadata, annotations },
        spec: stays ? asStarted(pod, live.spec?.template.spec) : pod,
      },
    },
  };
}

export async function applyDeployment(
  scope: Scope,
  service: ClusterService,
  wanted: Deployment,
  { force, restart, signal, timeoutMs }: Context,
): Promise<Workload> {
  const applied = await poll(timeoutMs, signal, async () => {
    const live = await counterpart(scope, wanted);
    return replace(scope, merged(service, wanted, live, force || restart), live).catch(ignoring(409));
  });
  if (!applied) throw scope.error(`something else keeps changing the Deployment of "${service.id}"`);
  return applied.metadata.annotations?.[NOTES.completed]
    ? scope.api.patch(applied, { metadata: { annotations: { [NOTES.completed]: null } } })
    : applied;
}
