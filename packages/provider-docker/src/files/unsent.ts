import { createReadStream, lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type LocalContents, planFiles, type TrackedFile } from '@pctl/core';
import type { Host, Wanted } from '../host';
import { hashOf } from './archive';
import { versionOf } from './edits';
import { isUploaded } from './mounted';
import { isWithin, type Journal, keyOf, readJournal } from './stack-folder';
import { lookAt, withPlaces } from './uploads';

/** A larger file is taken for data, and is not read on every deploy. */
const LARGEST_COMPARED = 1024 * 1024;

async function editedHere(journal: Journal, base: string, { root }: LocalContents): Promise<TrackedFile[]> {
  // A file that is also mounted by itself follows its edits.
  const synced = new Set(Object.entries(journal.places).flatMap(([place, keys]) => (place === base ? [] : keys)));
  const files: TrackedFile[] = [];
  for (const [path, noted] of Object.entries(journal.files)) {
    const shipped = versionOf(noted);
    if (!isWithin(base, path) || synced.has(path) || typeof shipped !== 'object') continue;
    const local = join(root, posix.relative(base, path));
    const hash = await hashIfSmall(local).catch(() => undefined);
    if (hash && hash !== shipped.hash) files.push({ path, wanted: { hash }, shipped });
  }
  return files;
}

async function hashIfSmall(path: string): Promise<string | undefined> {
  const stats = lstatSync(path);
  return stats.isFile() && stats.size <= LARGEST_COMPARED ? hashOf(createReadStream(path)) : undefined;
}

/** A folder in which a file has changed on both sides holds data, such as a database, and so has no edits. */
export async function unsentEdits(host: Host, { service, contents }: Wanted): Promise<string[]> {
  const unlisted = Object.entries(contents).filter(([, each]) => each.unlisted && isUploaded(host, service));
  const journal = unlisted.length > 0 ? await readJournal(host) : undefined;
  if (!journal) return [];
  const edits = new Set<string>();
  for (const [source, each] of unlisted) {
    const files = await editedHere(journal, keyOf(source), each);
    if (files.length === 0) continue;
    const keys = files.map(({ path }) => path);
    const found = await withPlaces(host, [], {}, (tool) => lookAt(tool, keys));
    const { write, conflicts } = planFiles(files.map((file) => ({ ...file, found: found.get(file.path) })));
    const unsent = new Set(conflicts.length > 0 ? [] : write);
    for (const { path, wanted } of files) if (unsent.has(path) && found.get(path) !== wanted?.hash) edits.add(path);
  }
  return [...edits];
}
