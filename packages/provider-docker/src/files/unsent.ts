import { lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type LocalContents, planFiles, type TrackedFile } from '@pctl/core/provider';
import type Dockerode from 'dockerode';
import type { DesiredService, Host } from '../base/host';
import { hashOfFile, textItem } from './archive';
import { versionOf } from './edits';
import { putItems, readFile } from './helper';
import { isUploaded } from './mounted';
import { isWithin, type Journal, keyOf, readJournal, withStackFolder } from './stack-folder';
import { lookAtFiles } from './uploads';

/** A larger file is taken for data, and is not read on every deploy. */
const LARGEST_COMPARED = 1024 * 1024;
/** The edits that the user chose to deploy without. A deploy that holds no lock writes it, so it is not in the journal. */
const DECLINED = 'stack/declined.json';

/** The hash of each file on this machine, by its key. */
type Hashes = Map<string, string>;

async function declinedIn(helper: Dockerode.Container): Promise<Hashes> {
  return new Map(JSON.parse((await readFile(helper, `/${DECLINED}`)) ?? '[]'));
}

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
  return stats.isFile() && stats.size <= LARGEST_COMPARED ? hashOfFile(path) : undefined;
}

/** A folder in which a file has changed on both sides holds data, such as a database, and so has no edits. */
async function findEdits(host: Host, { service, contents }: DesiredService): Promise<Hashes> {
  const unlisted = Object.entries(contents).filter(([, each]) => each.unlisted && isUploaded(host, service));
  const journal = unlisted.length > 0 ? await readJournal(host) : undefined;
  const edits: Hashes = new Map();
  if (!journal) return edits;
  for (const [source, each] of unlisted) {
    const files = await editedHere(journal, keyOf(source), each);
    if (files.length === 0) continue;
    const found = await lookAtFiles(host, files);
    const { write, conflicts } = planFiles(files.map((file) => ({ ...file, found: found.get(file.path) })));
    const unsent = new Set(conflicts.length > 0 ? [] : write);
    for (const { path, wanted } of files)
      if (wanted && unsent.has(path) && found.get(path) !== wanted.hash) edits.set(path, wanted.hash);
  }
  return edits;
}

export async function unsentEdits(host: Host, desired: DesiredService): Promise<string[]> {
  const edits = await findEdits(host, desired);
  if (edits.size === 0) return [];
  await withStackFolder(host, [], async (helper) => {
    for (const [path, hash] of await declinedIn(helper)) if (edits.get(path) === hash) edits.delete(path);
  });
  return [...edits.keys()];
}

export async function declineEdits(host: Host, desired: DesiredService): Promise<void> {
  const edits = await findEdits(host, desired);
  if (edits.size === 0) return;
  await withStackFolder(host, [], async (helper) => {
    const declined = new Map([...(await declinedIn(helper)), ...edits]);
    await putItems(helper, [textItem(DECLINED, JSON.stringify([...declined]))]);
  });
}
