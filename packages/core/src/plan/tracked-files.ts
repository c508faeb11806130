import type { OnConflict } from '../contract/revision';

export interface FileVersion {
  /** As `FileEntry.hash`. */
  hash: string;
  mode?: number;
}

/** One of the project's files in a place that containers write to. */
export interface TrackedFile {
  path: string;
  /** What the revision has. Absent if it no longer has the file. */
  wanted?: FileVersion;
  /** What the last deploy gave the target. `interrupted` if it was cut short while it wrote the file. */
  shipped?: FileVersion | 'interrupted';
  /** The hash of what is there now. Absent if nothing is. */
  found?: string;
}

/** Paths. A file that is in neither `write` nor `remove` stays as it is. */
export interface FilePlan {
  write: string[];
  remove: string[];
  /** Changed on both sides. With `local` they are in `write` too. */
  conflicts: string[];
}

/** Whether the revision differs from what was shipped. Only for such a file does `found` matter. */
export function isEdited({ wanted, shipped }: TrackedFile): boolean {
  return shipped === 'interrupted' || wanted?.hash !== shipped?.hash || wanted?.mode !== shipped?.mode;
}

/** Carries your edits to the target, and never overwrites or removes what a container wrote, unless `local` says so. */
export function planFiles(files: TrackedFile[], onConflict?: OnConflict): FilePlan {
  const plan: FilePlan = { write: [], remove: [], conflicts: [] };
  for (const { path, wanted, shipped, found } of files.filter(isEdited)) {
    const isUntouched =
      found === undefined || shipped === 'interrupted' || found === shipped?.hash || found === wanted?.hash;
    if (isUntouched) {
      if (wanted) plan.write.push(path);
      else if (found !== undefined) plan.remove.push(path);
      continue;
    }
    // A file that you deleted has become data, and a new mode alone is no edit that anyone would miss.
    if (!wanted || wanted.hash === shipped?.hash) continue;
    plan.conflicts.push(path);
    if (onConflict === 'local') plan.write.push(path);
  }
  return plan;
}

/**
 * Which of the files that were tracked `before`, and no longer are, the target is to lose. One that is still on this
 * machine has only left git, and is now data. `isHere` is absent for a release, about which this machine says nothing.
 */
export function deletedFiles(before: string[], now: string[], isHere?: (file: string) => boolean): string[] {
  const tracked = new Set(now);
  return before.filter((file) => !tracked.has(file) && !isHere?.(file));
}

const MOST_NAMED = 5;

/** Such as `a, b, c, d, e and 12 more`. */
export function nameFiles(paths: string[]): string {
  const more = paths.length - MOST_NAMED;
  return more > 1 ? `${paths.slice(0, MOST_NAMED).join(', ')} and ${more} more` : paths.join(', ');
}
