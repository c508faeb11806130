import type { Instance, InstanceState, Observation, Observed } from '@pctl/core';
import { keyOf, type Manifest } from '../api/kinds';
import { isOfAccount } from '../manifests/access';
import { NOTES, noteOf, REVISION, serviceOf } from '../manifests/meta';
import { domainsOf, standInName } from '../manifests/network';
import type { Workload } from '../manifests/workload';
import { hasEnded, jobEnd, stateOf } from '../rollout/verdict';
import { type Inventory, takeInventory, unusedOf } from './inventory';
import { wasEdited } from './objects';
import { recordsOf } from './records';
import type { Scope } from './scope';

export function revisionOf({ spec }: Workload): string | undefined {
  return spec?.template.metadata?.labels?.[REVISION];
}

function instancesOf(workload: Workload, pods: Manifest<'Pod'>[]): Instance[] {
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
    .map((pod) => ({ name: pod.metadata.name, revision: pod.metadata.labels?.[REVISION], state: stateOf(pod) }));
}

function addressesOf(object: Manifest, node: string | undefined): string[] {
  if (object.kind === 'Ingress') {
    const secured = (object.spec?.tls ?? []).flatMap(({ hosts = [] }) => hosts);
    return domainsOf(object).map(
      (domain) => `http${secured.includes(domain.replace(/\/.*/, '')) ? 's' : ''}://${domain}`,
    );
  }
  if (object.kind !== 'Service') return [];
  const ports = (object.spec?.ports ?? []).filter(({ protocol }) => protocol === 'TCP');
  const url = (host: string, port?: number): string => `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
  if (object.spec?.type === 'NodePort') return node ? ports.map(({ nodePort }) => url(node, nodePort)) : [];
  return (object.status?.loadBalancer?.ingress ?? []).flatMap(({ hostname, ip = '' }) =>
    ports.map(({ port }) => url(hostname ?? ip, port)),
  );
}

function observedOf(workload: Workload, { pods, companions }: Inventory): Observed {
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
  return {
    name: annotations[NOTES.name] as string,
    image: annotations[NOTES.image],
    instances: instancesOf(workload, own),
    drift: [
      ...[workload, ...objects].filter(wasEdited).map((object) => `${keyOf(object)} was changed by hand`),
      ...keys.filter((key) => !byKey.has(key)).map((key) => `${key} is missing`),
      ...moved.map(([name]) => `the address of ${name} changed`),
    ],
    data: noteOf(workload, NOTES.data, []),
    claims: objects.flatMap(domainsOf).map(domainClaim),
    addresses: objects.flatMap((object) => addressesOf(object, own[0]?.status?.hostIP)),
  };
}

export const domainClaim = (domain: string): string => `domain ${domain}`;

/** A first deploy that failed leaves records, and perhaps the namespace, for a destroy to remove. */
async function hasBareRecords(scope: Scope): Promise<boolean> {
  const [keys, claims] = await Promise.all([
    recordsOf(scope).keys(),
    scope.api.list('PersistentVolumeClaim', { labels: scope.labels, brief: true }),
  ]);
  return keys.length > 0 && claims.length === 0;
}

export async function observe(scope: Scope): Promise<Observation> {
  const inventory = await takeInventory(scope);
  const { workloads } = inventory;
  const unused = unusedOf(inventory);
  return {
    services: workloads.map((workload) => observedOf(workload, inventory)),
    leftovers:
      workloads.length > 0
        ? unused.some(({ metadata }) => !metadata.annotations?.[NOTES.lasting])
        : unused.length > 0 || (await hasBareRecords(scope)),
  };
}
