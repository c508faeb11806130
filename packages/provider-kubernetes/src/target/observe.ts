import type { CurrentService, DataMount, Instance, InstanceState, Observation } from '@pctl/core/provider';
import { keyOf, type Manifest } from '../api/kinds';
import { wasEdited } from '../cluster/objects';
import { recordsOf } from '../cluster/records';
import type { Scope } from '../cluster/scope';
import { isOfAccount } from '../manifests/access';
import { NOTES, noteOf, REVISION, serviceOf } from '../manifests/meta';
import { domainsOf, standInName } from '../manifests/network';
import { parseStore } from '../manifests/storage';
import { revisionOf, type Workload } from '../manifests/workload';
import { type Inventory, takeInventory, unusedOf } from '../pods/inventory';
import { crashedAgoMs, hasEnded, jobEnd, keepsFinishing, mainStatus, stateOf } from '../pods/verdict';
import { entrancesOf, silentOf } from './entrances';

function instancesOf(workload: Workload, pods: Manifest<'Pod'>[], now: number): Instance[] {
  const { name, annotations } = workload.metadata;
  const revision = revisionOf(workload);
  const alike = (length: number, state: InstanceState): Instance[] =>
    Array.from({ length }, () => ({ name, revision, state }));
  if (workload.kind === 'Job') {
    const end = jobEnd(workload);
    return alike(workload.spec?.completions ?? 1, end ? (end.type === 'Complete' ? 'completed' : 'failed') : 'running');
  }
  if (workload.spec?.replicas === 0)
    return alike(noteOf(workload, NOTES.replicas, 0), annotations?.[NOTES.completed] ? 'completed' : 'stopped');
  // An evicted pod stays on show, long after another has taken its place.
  return pods
    .filter((pod) => !hasEnded(pod))
    .map((pod) => ({
      name: pod.metadata.name,
      revision: pod.metadata.labels?.[REVISION],
      state: stateOf(pod),
      restarts: mainStatus(pod)?.restartCount,
      crashedAgoMs: crashedAgoMs(pod, now),
    }));
}

function claimDrift(data: DataMount[], claims: Manifest<'PersistentVolumeClaim'>[]): string[] {
  const used = data.map(({ store }) => parseStore(store).claim);
  return claims
    .filter(({ metadata }) => metadata.deletionTimestamp && used.includes(metadata.name))
    .map((claim) => `${keyOf(claim)} was deleted, and its data goes when the pod stops`);
}

async function observedOf(
  scope: Scope,
  workload: Workload,
  { pods, companions }: Inventory,
  claims: Manifest<'PersistentVolumeClaim'>[],
): Promise<CurrentService> {
  const { annotations = {} } = workload.metadata;
  const isOwn = (object: Manifest): boolean => serviceOf(object) === serviceOf(workload) || isOfAccount(object);
  const byKey = new Map(companions.map((object) => [keyOf(object), object]));
  const keys = noteOf<string[]>(workload, NOTES.objects, []);
  const objects = keys.flatMap((key) => byKey.get(key) ?? []).filter(isOwn);
  const moved = Object.entries(noteOf<Record<string, string>>(workload, NOTES.hosts, {})).filter(([name, address]) => {
    const standIn = byKey.get(`Service/${standInName(name)}`);
    return standIn?.kind === 'Service' && standIn.spec?.clusterIP !== address;
  });
  const own = pods.filter(isOwn);
  const now = scope.api.connection.now();
  const data = noteOf<DataMount[]>(workload, NOTES.data, []);
  const entrances = entrancesOf(workload, objects, own[0]?.status?.hostIP);
  const silent = await silentOf(scope, workload, own, entrances);
  const isOneOff = annotations[NOTES.once] && own.length > 0 && own.every((pod) => keepsFinishing(pod, now));
  return {
    name: annotations[NOTES.name] as string,
    image: annotations[NOTES.image],
    instances: instancesOf(workload, own, now),
    drift: [
      ...[workload, ...objects].filter(wasEdited).map((object) => `${keyOf(object)} was changed by hand`),
      ...keys.filter((key) => !byKey.has(key)).map((key) => `${key} is missing`),
      ...moved.map(([name]) => `the address of ${name} changed`),
      ...claimDrift(data, claims),
      ...(isOneOff ? ['exits with status 0, and is started again; declare it with job: true'] : []),
    ],
    data,
    claims: objects.flatMap(domainsOf).map(domainClaim),
    addresses: entrances.flatMap(({ port, url }) => (url && !silent.includes(port) ? url : [])),
    silent,
  };
}

export const domainClaim = (domain: string): string => `domain ${domain}`;

export async function observe(scope: Scope): Promise<Observation> {
  const [inventory, claims] = await Promise.all([
    takeInventory(scope),
    scope.api.list('PersistentVolumeClaim', { labels: scope.labels, brief: true }),
  ]);
  // A first deploy that failed leaves records, and perhaps the namespace, for a destroy to remove.
  const hasBareRecords = async (): Promise<boolean> =>
    claims.length === 0 && (await recordsOf(scope).keys()).length > 0;
  const { workloads } = inventory;
  const unused = unusedOf(inventory);
  return {
    services: await Promise.all(workloads.map((workload) => observedOf(scope, workload, inventory, claims))),
    leftovers:
      workloads.length > 0
        ? unused.some(({ metadata }) => !metadata.annotations?.[NOTES.lasting])
        : unused.length > 0 || (await hasBareRecords()),
  };
}
