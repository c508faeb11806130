import type { V1KeyToPath } from '@kubernetes/client-node';
import { type ApplyContext, allEnded } from '@pctl/core/provider';
import type { Manifest } from '../api/kinds';
import type { Options } from '../base/options';
import { counterpart, replace } from '../cluster/objects';
import type { Scope } from '../cluster/scope';
import { type Bundle, bundlesOf } from '../manifests/files';
import { type ClusterRevision, type ClusterService, NOTES, noteOf, serviceLabels, serviceOf } from '../manifests/meta';
import type { Surroundings } from '../manifests/mounts';
import { containerPorts, standInOf } from '../manifests/network';
import { NODE_GROUP, nodeGroupOf } from '../manifests/pod';
import { externalFolderOf, slotsOf } from '../manifests/storage';
import { claimsOf } from '../pods/inventory';
import { hasEnded } from '../pods/verdict';
import { ensureClaims } from '../storage/claims';
import { trackFiles } from '../storage/tracked';

/** A hosts file needs the address of each stand-in, also of those whose services start later. */
async function addressOf(scope: Scope, name: string, owner: string, services: ClusterService[]): Promise<string> {
  const service = services.find((other) => other.name === owner);
  const wanted = standInOf(scope.serviceNamed(owner), name, service ? containerPorts({ service }) : []);
  const standIn = (await counterpart(scope, wanted)) ?? (await replace(scope, wanted));
  return standIn.spec?.clusterIP as string;
}

/**
 * A group is named after one of its services, and so gets another name when one joins or leaves. The first pod under
 * the new name has to go where those under the old one hold the claims. Pure.
 */
export function groupToJoin(
  revision: ClusterRevision,
  services: ClusterService[],
  pods: Manifest<'Pod'>[],
): string | undefined {
  const groupOf = ({ metadata }: Manifest<'Pod'>): string | undefined => metadata.labels?.[NODE_GROUP];
  const placed = pods.filter((pod) => pod.spec?.nodeName && groupOf(pod) && !hasEnded(pod));
  if (placed.some((pod) => groupOf(pod) === nodeGroupOf(revision))) return undefined;
  const leaderOf = ({ name, options }: ClusterService): string => options.nodeGroup ?? name;
  const members = services.filter((other) => leaderOf(other) === leaderOf(revision.service));
  const claims = slotsOf(revision).map(({ claim }) => claim);
  const holder =
    placed.find((pod) => claimsOf(pod).some((claim) => claims.includes(claim))) ??
    placed.find((pod) => members.some((member) => serviceOf(pod) === serviceLabels(member)['pctl-service']));
  return holder && groupOf(holder);
}

async function itemsOf(
  scope: Scope,
  { service }: ClusterRevision,
  { kind, name, source }: Bundle,
): Promise<V1KeyToPath[]> {
  const bundle = await scope.owned(kind, name);
  if (bundle) return noteOf(bundle, NOTES.files, []);
  throw scope.error(`the ${kind} "${name}", which held ${source} for "${service.id}", is gone; deploy from the files`);
}

async function mapOf<Item, Value>(
  items: Item[],
  keyOf: (item: Item) => string,
  find: (item: Item) => Promise<Value>,
): Promise<Record<string, Value>> {
  return Object.fromEntries(await allEnded(items.map(async (item) => [keyOf(item), await find(item)])));
}

/** Makes the claims and the addresses that a revision's pods need, and finds the rest. */
export async function surroundingsOf(
  scope: Scope,
  revision: ClusterRevision,
  context: ApplyContext<Options>,
): Promise<Surroundings> {
  const { api, labels } = scope;
  const { service } = revision;
  const { services, recorded } = context;
  const slots = slotsOf(revision);
  const items = await mapOf(
    bundlesOf(revision),
    ({ name }) => name,
    (bundle) => itemsOf(scope, revision, bundle),
  );
  const addresses = await mapOf(
    Object.entries(service.options.hosts ?? {}),
    ([name]) => name,
    ([name, owner]) => scope.once(`address ${name}`, () => addressOf(scope, name, owner, services)),
  );
  const folders = await mapOf(
    slots.filter(({ folder }) => !folder),
    ({ claim }) => claim,
    ({ claim }) => api.get('PersistentVolumeClaim', claim).then(externalFolderOf),
  );
  await ensureClaims(scope, service, slots, context);
  const kept = await trackFiles(scope, revision, items, recorded);
  const joins = nodeGroupOf(revision) && groupToJoin(revision, services, await api.list('Pod', { labels }));
  const overwrite = context.onConflict === 'local' && Object.keys(kept ?? {}).length > 0;
  return { items, addresses, folders, kept, overwrite, joins };
}
