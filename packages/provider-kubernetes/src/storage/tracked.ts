import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { canonical, deletedFiles } from '@pctl/core/provider';
import { shortHash } from '../base/names';
import type { Scope } from '../cluster/scope';
import { bundleOf, fileOf } from '../manifests/files';
import { type ClusterRevision, NOTES, noteOf } from '../manifests/meta';
import type { PodInputs } from '../manifests/mounts';
import { DATA_FOLDER, isTracked, type Slot, slotsOf } from '../manifests/storage';

/** What a claim knows of one of its folders. A pod deletes the files that were tracked and are now in neither list. */
export interface Tracking {
  tracked: string[];
  kept: string[];
}

type IsHere = (file: string) => boolean;

/** What has left git and is not deleted has become data. `isHere` is as for `deletedFiles`. Pure. */
export function nextTracking(last: Tracking, tracked: string[], isHere?: IsHere): Tracking {
  if (!isHere) return { tracked, kept: last.kept };
  const notKept = new Set([...tracked, ...deletedFiles(last.tracked, tracked, isHere)]);
  return { tracked, kept: [...new Set([...last.kept, ...last.tracked])].filter((file) => !notKept.has(file)).sort() };
}

async function track(scope: Scope, slot: Slot, tracked: string[], isHere?: IsHere): Promise<string[]> {
  const note = NOTES.tracked + shortHash(slot.folder);
  const claims = (await scope.list('PersistentVolumeClaim', { brief: true })).filter(({ metadata }) => {
    // On a shared file system, the claims of several services show one folder.
    const showsFolder = slot.folder !== DATA_FOLDER && metadata.annotations?.[note];
    return metadata.name === slot.claim || showsFolder;
  });
  const [last] = claims.flatMap((claim) => noteOf<Tracking | []>(claim, note, []));
  const next = nextTracking(last ?? { tracked: [], kept: [] }, tracked, isHere);
  const annotations = { [note]: canonical(next) };
  for (const claim of claims)
    if (claim.metadata.annotations?.[note] !== annotations[note])
      await scope.api.patch(claim, { metadata: { annotations } });
  return next.kept.filter((file) => !tracked.includes(file));
}

/** Notes on its claims which files a revision tracks, before a pod can act on that. Gives `PodInputs.kept`. */
export async function trackFiles(
  scope: Scope,
  revision: ClusterRevision,
  items: PodInputs['items'],
  recorded: boolean,
): Promise<Record<string, string[]>> {
  const kept = new Map<string, string[]>();
  for (const slot of slotsOf(revision)) {
    const { mount } = slot;
    if (mount.type !== 'project' || !isTracked(revision.contents[mount.source])) continue;
    const files = items[bundleOf(revision, mount)?.name ?? ''] ?? [];
    const isHere: IsHere = (file) => existsSync(resolve(scope.context.dir, mount.source, file));
    kept.set(mount.source, await track(scope, slot, files.map(fileOf), recorded ? undefined : isHere));
  }
  return Object.fromEntries(kept);
}
