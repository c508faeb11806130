import { posix } from 'node:path';
import {
  deletedFiles,
  type FileEntry,
  type FileVersion,
  isEdited,
  type OnConflict,
  planFiles,
  type TrackedFile,
} from '@pctl/core/provider';
import { VACANT } from './scripts';
import { isWithin, type Journal } from './stack-folder';

/** What a revision has for one writable place. */
export interface Shipment {
  base: string;
  /** Absent if it has no list of files, which must not look as if they had all been deleted. */
  entries?: FileEntry[];
  /** Whether a file that has left the list is still on this machine, as for `deletedFiles`. */
  isHere?(key: string): boolean;
}

/** Keys within `data`. */
export interface Edits {
  /** Files, after the folders to make on the way to them. */
  write: string[];
  remove: string[];
  conflicts: string[];
}

export function versionOf(noted: string | undefined): TrackedFile['shipped'] {
  if (noted === undefined) return undefined;
  if (noted === '*') return 'interrupted';
  const at = noted.lastIndexOf(' ');
  return { hash: noted.slice(0, at), mode: Number(noted.slice(at + 1)) };
}

function versionsOf({ base, entries = [] }: Shipment): Map<string, FileVersion> {
  const files = entries.filter(({ type }) => type !== 'folder');
  return new Map(files.map(({ path, hash, mode }) => [posix.join(base, path), { hash, mode }]));
}

function listsAfter(journal: Journal, shipment: Shipment): Journal['places'] {
  const { base, entries } = shipment;
  const had = new Map(Object.entries(journal.places)).get(base) ?? [];
  return { ...journal.places, [base]: entries ? [...versionsOf(shipment).keys()] : had };
}

/** The files in which a shipment differs from the journal. Pure, like all here. */
export function editedFiles(journal: Journal, shipment: Shipment): TrackedFile[] {
  const { base, isHere } = shipment;
  const [wanted, shipped] = [versionsOf(shipment), new Map(Object.entries(journal.files))];
  const had = new Map(Object.entries(journal.places)).get(base) ?? [];
  const listed = Object.values(listsAfter(journal, shipment)).flat();
  // A mounted file itself must stay.
  const deleted = deletedFiles(had, [...listed, base], isHere);
  return [...wanted.keys(), ...deleted]
    .map((path) => ({ path, wanted: wanted.get(path), shipped: versionOf(shipped.get(path)) }))
    .filter(isEdited);
}

function foldersAbove(base: string, keys: string[]): string[] {
  const folders = new Set<string>();
  for (const key of keys.filter((each) => each !== base)) {
    for (let folder = posix.dirname(key); folder !== base && folder !== '.'; folder = posix.dirname(folder))
      folders.add(folder);
  }
  return [...folders].sort();
}

/** What `planEdits` needs to know about. */
export function keysToLookAt(base: string, files: TrackedFile[]): string[] {
  const keys = files.map(({ path }) => path);
  return [...new Set([...keys, ...foldersAbove(base, keys)])];
}

export function planEdits(
  base: string,
  files: TrackedFile[],
  found: ReadonlyMap<string, string>,
  onConflict?: OnConflict,
): Edits {
  // The engine makes an empty folder for a mounted file that is missing, and that must not keep the file out for good.
  const facts = files.map((file) => ({
    ...file,
    found: found.get(file.path) === VACANT ? undefined : found.get(file.path),
  }));
  const { write, remove, conflicts } = planFiles(facts, onConflict);
  const removed = new Set(remove);
  const folders = foldersAbove(base, write).filter((folder) => !found.has(folder) || removed.has(folder));
  return { write: [...folders, ...write], remove: [...remove, ...write.filter((key) => found.has(key))], conflicts };
}

/** While files are written, none of them counts as a container's. */
export function journalDuring(journal: Journal, files: TrackedFile[], { write }: Edits): Journal {
  const written = new Set(write);
  const marks = files.filter(({ path }) => written.has(path)).map(({ path }) => [path, '*']);
  return { ...journal, files: { ...journal.files, ...Object.fromEntries(marks) } };
}

/** A file that a container kept is noted as shipped too, so that only your next edit is a conflict again. */
export function journalAfter(journal: Journal, shipment: Shipment, files: TrackedFile[]): Journal {
  const { base } = shipment;
  const noted = new Map(Object.entries(journal.files));
  for (const { path, wanted } of files) {
    if (wanted) noted.set(path, `${wanted.hash} ${wanted.mode}`);
    else noted.delete(path);
  }
  return {
    ...journal,
    files: Object.fromEntries(noted),
    places: listsAfter(journal, shipment),
    // A container is about to write here, so no upload may start over.
    seeding: journal.seeding.filter((other) => !isWithin(base, other)),
    unused: journal.unused?.filter((other) => !isWithin(base, other) && !isWithin(other, base)),
  };
}
