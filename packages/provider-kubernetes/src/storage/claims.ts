import { allEnded, canonical, type Objections } from '@pctl/core/provider';
import { ignoring } from '../api/connection';
import type { Manifest } from '../api/kinds';
import { objectName } from '../base/names';
import { create } from '../cluster/namespace';
import { counterpart, discard } from '../cluster/objects';
import type { Scope } from '../cluster/scope';
import { type ClusterRevision, type ClusterService, isMadeByPctl } from '../manifests/meta';
import {
  bytesOf,
  claimOf,
  folderNote,
  hasFolder,
  isOnTrial,
  isShared,
  ownClaims,
  parseStore,
  type Slot,
  sharedClassOf,
  sharedVolumeOf,
  trialNote,
} from '../manifests/storage';
import { claimsOf } from '../pods/inventory';
import { findRemains } from './retained';

type Claim = Manifest<'PersistentVolumeClaim'>;

const DEFAULT_CLASS = 'storageclass.kubernetes.io/is-default-class';

const sizeOf = ({ spec }: Claim): string => spec?.resources?.requests?.storage ?? '0';
export const isBound = ({ spec, status }: Claim): boolean => Boolean(spec?.volumeName) || status?.phase !== 'Pending';

/** The file system behind a volume of shared storage. */
export const sourceOf = ({ spec }: Manifest<'PersistentVolume'>): string | undefined =>
  spec?.csi?.volumeHandle ?? spec?.nfs?.server;

const isDefault = ({ metadata }: Manifest<'StorageClass'>): boolean => metadata.annotations?.[DEFAULT_CLASS] === 'true';

/** Undefined for a user who may not see them. */
function classesOf(scope: Scope): Promise<Manifest<'StorageClass'>[] | undefined> {
  return scope.once('classes', () => scope.api.list('StorageClass').catch(ignoring(403)));
}

async function wantedClaim(scope: Scope, service: ClusterService, name: string, all: ClusterService[]): Promise<Claim> {
  const { shared, fallbackClass } = scope.flavour;
  const classes = await classesOf(scope);
  const lacksDefault = classes && !classes.some(isDefault);
  return claimOf(service, name, { shared, className: lacksDefault ? fallbackClass : undefined, services: all });
}

async function canGrow(scope: Scope, live: Claim): Promise<boolean> {
  const found = (await classesOf(scope))?.find(({ metadata }) => metadata.name === live.spec?.storageClassName);
  return Boolean(found?.allowVolumeExpansion);
}

async function checkShared(
  scope: Scope,
  service: ClusterService,
  live: Claim | undefined,
): Promise<string | undefined> {
  const { api, flavour } = scope;
  if (!flavour.shared) return undefined;
  const wanted = sharedVolumeOf(service, flavour.shared, api.namespace);
  const { name } = wanted.metadata;
  const remedy = 'copy its data, and run "pctl destroy --volumes" first';
  if (live && live.spec?.volumeName !== name) return `the claim "${name}" is on a disk, and cannot move; ${remedy}`;
  const volume = await api.get('PersistentVolume', name);
  if (!volume) return undefined;
  if (!scope.owns(volume) || volume.spec?.claimRef?.namespace !== api.namespace)
    return `the cluster's PersistentVolume "${name}" serves another deployment; give this stack another name`;
  return sourceOf(volume) === sourceOf(wanted)
    ? undefined
    : `"${name}" is on ${sourceOf(volume)}, and cannot move; ${remedy}`;
}

async function checkNew(scope: Scope, wanted: Claim): Promise<string | undefined> {
  const classes = await classesOf(scope);
  const name = wanted.spec?.storageClassName;
  const fits = (found: Manifest<'StorageClass'>): boolean => (name ? found.metadata.name === name : isDefault(found));
  if (!classes || classes.some(fits)) return undefined;
  // Volumes that were made by hand need no class object.
  const volumes = await scope.api.list('PersistentVolume').catch(ignoring(403));
  if (
    volumes?.some(({ spec, status }) => (spec?.storageClassName || undefined) === name && status?.phase === 'Available')
  )
    return undefined;
  const names = classes.map(({ metadata }) => metadata.name).join(', ') || 'none';
  return `the cluster has no ${name ? `storage class "${name}"` : 'default storage class'} for the claim "${wanted.metadata.name}"; choose one with the option storage.class (there is ${names})`;
}

export async function checkClaims(
  scope: Scope,
  service: ClusterService,
  slots: Slot[],
  all: ClusterService[],
): Promise<Required<Objections>> {
  const [warnings, refusals]: [string[], (string | undefined)[]] = [[], []];
  const own = ownClaims(slots);
  for (const name of new Set(slots.map(({ claim }) => claim))) {
    const live = await scope.api.get('PersistentVolumeClaim', name);
    const wanted = await wantedClaim(scope, service, name, all);
    if (!own.includes(name)) {
      if (!live) refusals.push(`the external volume needs a claim "${name}" in namespace "${scope.api.namespace}"`);
    } else if (live && !scope.owns(live)) {
      refusals.push(`${scope.takenBy(live)}; rename the volume, or mark it as external`);
    } else if (isShared(service)) {
      refusals.push(await checkShared(scope, service, live));
    } else if (!live || !isBound(live)) {
      refusals.push(await checkNew(scope, wanted));
    } else {
      const { size, class: asked } = service.options.storage ?? {};
      const className = live.spec?.storageClassName;
      if (asked ? asked !== className : className && className === scope.flavour.shared?.className)
        refusals.push(`the claim "${name}" is of class "${className}", and a claim cannot change its class`);
      const growth = bytesOf(sizeOf(wanted)) - bytesOf(sizeOf(live));
      if (size && (growth < 0 || (growth > 0 && !(await canGrow(scope, live)))))
        warnings.push(
          `the claim "${name}" stays at ${sizeOf(live)}, since it cannot ${growth < 0 ? 'shrink' : 'grow'}`,
        );
    }
  }
  return { warnings, refusals: refusals.filter((refusal) => refusal !== undefined) };
}

async function ensureShared(scope: Scope, service: ClusterService): Promise<void> {
  const { api, flavour } = scope;
  if (!flavour.shared || !isShared(service)) return;
  const wanted = sharedVolumeOf(service, flavour.shared, api.namespace);
  await api.put(sharedClassOf(flavour.shared)).catch(ignoring(409));
  // One that outlived its claim still names that claim's uid, and would bind to no other.
  const old = await counterpart(scope, wanted);
  if (old) await api.patch(old, { spec: { claimRef: { uid: null, resourceVersion: null } } });
  else await api.put(wanted);
}

async function ensureClaim(scope: Scope, service: ClusterService, wanted: Claim, signal: AbortSignal): Promise<void> {
  const live = await counterpart(scope, wanted);
  if (live && !live.metadata.deletionTimestamp) {
    const asks = (claim: Claim): string =>
      canonical([bytesOf(sizeOf(claim)), claim.spec?.storageClassName ?? live.spec?.storageClassName]);
    if (asks(live) === asks(wanted)) return;
    if (isBound(live)) {
      const grows = service.options.storage?.size && bytesOf(sizeOf(wanted)) > bytesOf(sizeOf(live));
      if (grows && (await canGrow(scope, live)))
        await scope.api.patch(live, { spec: { resources: wanted.spec?.resources } });
      return;
    }
  }
  // A claim that never got a volume holds no data, and cannot be corrected in place.
  if (live) await discard(scope, live, signal);
  await ensureShared(scope, service);
  await create(scope, wanted);
}

/** Makes the claims that are missing, and notes on each which folders are in use. */
export async function ensureClaims(
  scope: Scope,
  service: ClusterService,
  slots: Slot[],
  { services, signal }: { services: ClusterService[]; signal: AbortSignal },
): Promise<void> {
  await allEnded(
    ownClaims(slots).map(async (name) => {
      const wanted = await wantedClaim(scope, service, name, services);
      await scope.once(`claim ${canonical([name, wanted.spec])}`, () => ensureClaim(scope, service, wanted, signal));
      const live = await scope.api.get('PersistentVolumeClaim', name);
      const annotations: Record<string, string> = {};
      for (const { claim, folder } of slots) {
        if (claim !== name || hasFolder(live, folder)) continue;
        annotations[folderNote(folder)] = folder;
        // A shared file system may have had the folder before this claim.
        if (!isShared(service)) annotations[trialNote(folder)] = folder;
      }
      if (Object.keys(annotations).length > 0) await scope.api.patch(wanted, { metadata: { annotations } });
    }),
  );
}

/** What is in a folder counts as data from the first release that has it. */
export async function endTrials({ api, labels }: Scope, current: ClusterRevision[]): Promise<void> {
  const stores = current.flatMap(({ data }) => data.map(({ store }) => parseStore(store)));
  if (stores.length === 0) return;
  for (const claim of await api.list('PersistentVolumeClaim', { labels, brief: true })) {
    const over = stores.filter(({ claim: name, folder }) => name === claim.metadata.name && isOnTrial(claim, folder));
    const annotations = Object.fromEntries(over.map(({ folder }) => [trialNote(folder), null]));
    if (over.length > 0) await api.patch(claim, { metadata: { annotations } });
  }
}

export async function listClaims({ api, labels }: Scope, external: string[] = []): Promise<string[]> {
  const claims = await api.list('PersistentVolumeClaim', { labels, brief: true });
  const spared = external.map((name) => objectName(name));
  return claims.map(({ metadata }) => metadata.name).filter((name) => !spared.includes(name));
}

export async function deleteClaims(scope: Scope, names: string[]): Promise<void> {
  const { api, flavour, labels } = scope;
  const pods = (await api.list('Pod')).filter((pod) => !pod.metadata.deletionTimestamp && !scope.owns(pod));
  await allEnded(
    names.map(async (name) => {
      // A deletion cannot be taken back: the claim would go, with its data, as soon as that pod stops.
      const user = pods.find((pod) => claimsOf(pod).includes(name));
      if (user) throw scope.error(`the claim "${name}" was not deleted, since the pod "${user.metadata.name}" uses it`);
      const claim = await scope.owned('PersistentVolumeClaim', name);
      if (!claim) return;
      const remains = await findRemains(scope, claim);
      await discard(scope, claim, scope.context.signal);
      if (remains) scope.context.report(remains);
    }),
  );
  const volumes = flavour.shared && (await api.list('PersistentVolume', { labels }).catch(ignoring(403)));
  const ours = (volumes ?? []).filter(({ spec }) => spec?.claimRef?.namespace === api.namespace);
  await allEnded(ours.map((volume) => discard(scope, volume, scope.context.signal)));
}

/** Removes the class of shared storage if pctl made it and nothing in the cluster uses it. */
export async function removeSharedClass({ api, flavour }: Scope): Promise<void> {
  const name = flavour.shared?.className;
  const found = name && (await api.get('StorageClass', name));
  if (!found || !isMadeByPctl(found)) return;
  const users = await Promise.all([
    api.list('PersistentVolume'),
    api.list('PersistentVolumeClaim', { everywhere: true }),
  ]);
  if (!users.flat().some(({ spec }) => spec?.storageClassName === name)) await api.delete(found);
}
