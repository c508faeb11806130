import { type DataMount, sha256 } from '@pctl/core/provider';
import type { Service } from '../base/host';

export interface VolumeFacts {
  /** The paths of the image's own `VOLUME`s. Undefined while the image is unknown. */
  imagePaths?: string[];
  held: DataMount[];
  /** The path that the volume `ID-storage` was made for: undefined if there is no such volume, and empty if it does not say. */
  storagePath?: string;
  /** The volumes whose names start with `ID-storage-`. */
  further?: string[];
}

const pathHash = (path: string): string => sha256(path).slice(0, 10);

export function storageName({ id }: Service): string {
  return `${id}-storage`;
}

export function isStorageName(stack: string, name: string): boolean {
  return name.startsWith(`${stack}-`) && name.endsWith('-storage');
}

/** A volume of the service's own belongs to its path, wherever in the list that stands. */
function ownStores(service: Service, { held, storagePath, further = [] }: VolumeFacts): Map<string, string> {
  const storage = storageName(service);
  const paths = service.mounts.filter(({ type }) => type === 'own').map(({ path }) => path);
  const old = held.filter(({ store, replica }) => !replica && (store === storage || store.startsWith(`${storage}-`)));
  const stores = new Map(old.filter(({ path }) => paths.includes(path)).map(({ path, store }) => [path, store]));
  // A service's only volume follows its mount point.
  if (paths.length === 1 && old.length === 1) return new Map([[paths[0] as string, old[0]?.store as string]]);
  const isFree = !old.some(({ store }) => store === storage);
  const isOnly = paths.length === 1 && old.length === 0 && further.length === 0;
  const first = isOnly ? paths[0] : storagePath || (old.length === 0 ? paths[0] : undefined);
  for (const path of paths.filter((each) => !stores.has(each))) {
    let store = isFree && path === first ? storage : `${storage}-${pathHash(path)}`;
    // The volume that was made for this path may since have followed its mount point elsewhere.
    while ([...stores.values()].includes(store)) store = `${storage}-${pathHash(store)}`;
    stores.set(path, store);
  }
  return stores;
}

/**
 * Which volume goes at which path. Pure. Anonymous volumes get names that follow from service, path and replica, so
 * that each replacement finds them again; one that the service already has, from Compose for example, is kept.
 */
export function bindVolumes(service: Service, facts: VolumeFacts): DataMount[] {
  const { mounts, container, replicas, id } = service;
  const own = ownStores(service, facts);
  const heldAnonymous = facts.held.filter(({ replica }) => replica);
  const isMounted = (path: string): boolean =>
    mounts.some((mount) => mount.path === path) || path in (container.tmpfs ?? {});
  // With `volumesFrom`, another container may fill these paths, and only the engine knows.
  const implied = facts.imagePaths && !container.volumesFrom ? facts.imagePaths : heldAnonymous.map(({ path }) => path);

  const anonymous = (path: string, readOnly?: boolean): DataMount[] =>
    Array.from({ length: replicas.max }, (_, index) => {
      const replica = index + 1;
      const store = heldAnonymous.find((mount) => mount.path === path && mount.replica === replica)?.store;
      return {
        path,
        store: store ?? `${id}-anon-${pathHash(`${service.stack} ${path}`)}-${replica}`,
        replica,
        readOnly,
      };
    });
  const declared = mounts.flatMap(({ path, readOnly, ...mount }): DataMount | DataMount[] => {
    if (mount.type === 'named')
      return { path, store: mount.volume.name, readOnly, external: mount.volume.external || undefined };
    if (mount.type === 'own') return { path, store: own.get(path) as string, readOnly };
    return mount.type === 'anonymous' ? anonymous(path, readOnly) : [];
  });
  return [
    ...declared,
    ...[...new Set(implied)]
      .filter((path) => !isMounted(path))
      .sort()
      .flatMap((path) => anonymous(path)),
  ];
}
