import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { V1KeyToPath } from '@kubernetes/client-node';
import { canonical, type DataMount } from '@pctl/core/provider';
import { shortHash } from '../base/names';
import type { Scope } from '../cluster/scope';
import { bundleOf, fileOf } from '../manifests/files';
import { type ClusterRevision, NOTES, noteOf } from '../manifests/meta';
import { type Surroundings, volumeName } from '../manifests/mounts';
import { DATA_FOLDER, isTracked, parseStore, type Slot, slotsOf } from '../manifests/storage';

/** What a claim knows of one of its folders. A pod deletes the files that were tracked and are now in neither list. */
export interface Tracking {
  tracked: string[];
  kept: string[];
}

/**
 * A file that leaves git and stays on the user's disk has become data. Pure.
 * `isHere` is absent for a revision from a release, about which that disk says nothing.
 */
export function nextTracking(last: Tracking, tracked: string[], isHere?: (file: string) => boolean): Tracking {
  if (!isHere) return { tracked, kept: last.kept };
  const stays = (file: string): boolean => !tracked.includes(file) && (!last.tracked.includes(file) || isHere(file));
  return { tracked, kept: [...new Set([...last.kept, ...last.tracked])].filter(stays).sort() };
}

/** For a claim with no note: the files that the stack's workloads lay over the folder. */
async function laidByWorkloads(
  { api, labels }: Scope,
  isSame: (place: Omit<Slot, 'mount'>) => boolean,
): Promise<string[]> {
  const workloads = await Promise.all([api.list('Deployment', { labels }), api.list('Job', { labels })]);
  return workloads.flat().flatMap((workload) => {
    const mounts = noteOf<DataMount[]>(workload, NOTES.data, []).filter(({ store }) => isSame(parseStore(store)));
    return (workload.spec?.template.spec?.volumes ?? [])
      .filter(({ name }) => mounts.some(({ path }) => volumeName(path) === name))
      .flatMap(({ configMap, secret }) => (configMap ?? secret)?.items?.map(fileOf) ?? []);
  });
}

async function track(
  scope: Scope,
  slot: Slot,
  tracked: string[],
  isHere?: (file: string) => boolean,
): Promise<string[]> {
  const { api, labels } = scope;
  const note = NOTES.tracked + shortHash(slot.folder);
  // On a shared file system, the claims of several services show one folder.
  const isSame = ({ claim, folder }: Omit<Slot, 'mount'>): boolean =>
    folder === slot.folder && (claim === slot.claim || folder !== DATA_FOLDER);
  const claims = (await api.list('PersistentVolumeClaim', { labels, brief: true })).filter(({ metadata }) =>
    isSame({ claim: metadata.name, folder: slot.folder }),
  );
  const noted = claims.filter(({ metadata }) => metadata.annotations?.[note]);
  const last = (noted[0] && noteOf<Tracking | undefined>(noted[0], note, undefined)) ?? {
    tracked: await laidByWorkloads(scope, isSame),
    kept: [],
  };
  const next = nextTracking(last, tracked, isHere);
  const text = canonical(next);
  for (const claim of claims)
    if ((noted.includes(claim) || claim.metadata.name === slot.claim) && claim.metadata.annotations?.[note] !== text)
      await api.patch(claim, { metadata: { annotations: { [note]: text } } });
  return next.kept.filter((file) => !tracked.includes(file));
}

/** Notes on its claims which files a revision tracks, before a pod can act on that. Gives `Surroundings.kept`. */
export async function trackFiles(
  scope: Scope,
  revision: ClusterRevision,
  items: Record<string, V1KeyToPath[]>,
  recorded: boolean,
): Promise<Surroundings['kept']> {
  const kept = new Map<string, string[]>();
  for (const slot of slotsOf(revision)) {
    const { mount } = slot;
    if (mount.type !== 'project' || !isTracked(revision.contents[mount.source])) continue;
    const files = items[bundleOf(revision.service, revision.contents, mount)?.name ?? ''] ?? [];
    const isHere = (file: string): boolean => existsSync(resolve(scope.context.dir, mount.source, file));
    kept.set(mount.source, await track(scope, slot, files.map(fileOf), recorded ? undefined : isHere));
  }
  return Object.fromEntries(kept);
}
