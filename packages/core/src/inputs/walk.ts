import { type Dirent, lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { sha256 } from '../base/json';
import type { FileEntry } from '../contract/revision';
import type { Verdict } from '../dockerfile/dockerignore';
import type { HashCache } from './hash-cache';

/** `path` is from the root, with `/`. */
export type Filter = (path: string, absolute: string, isFolder: boolean) => Verdict;

const ENTRIES_PER_TURN = 2000;

/** What a program writes to may go between the listing and the reading. */
export function unlessGone(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

function childrenOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    return unlessGone(error as NodeJS.ErrnoException) ?? [];
  }
}

/**
 * Lists a file, or a folder and all in it, in a fixed order. Links are not followed; sockets and devices are left out.
 * Synchronous calls are several times faster here, so it uses them and lets the event loop turn now and then.
 */
export async function walk(root: string, cache: HashCache, filter: Filter): Promise<FileEntry[]> {
  const entries: FileEntry[] = [];
  const pending: [string, string, Verdict][] = [['', root, 'take']];
  for (let next = pending.pop(), seen = 1; next; next = pending.pop(), seen++) {
    if (seen % ENTRIES_PER_TURN === 0) await setImmediate();
    const [path, absolute, verdict] = next;
    const stats = lstatSync(absolute, { throwIfNoEntry: false });
    if (!stats && path.includes('\uFFFD')) throw new Error(`The name of ${absolute} is not UTF-8; rename the file`);
    if (!stats) continue;
    const mode = stats.mode & 0o7777;
    const hash = stats.isFile() && (await cache.hash(absolute, stats).catch(unlessGone));
    if (hash) entries.push({ path, type: 'file', mode, size: stats.size, hash });
    if (stats.isSymbolicLink()) entries.push({ path, type: 'link', mode, size: 0, hash: readlinkSync(absolute) });
    if (!stats.isDirectory()) continue;
    if (verdict === 'take') entries.push({ path, type: 'folder', mode, size: 0, hash: '' });
    for (const child of childrenOf(absolute).sort((a, b) => (a.name < b.name ? 1 : -1))) {
      const [childPath, childAbsolute] = [path ? `${path}/${child.name}` : child.name, absolute + sep + child.name];
      const childVerdict = filter(childPath, childAbsolute, child.isDirectory());
      if (childVerdict === 'take' || (childVerdict === 'enter' && child.isDirectory()))
        pending.push([childPath, childAbsolute, childVerdict]);
    }
  }
  return entries;
}

/** Of a mode, only whether a file is executable or private counts: the rest varies with the umask of a checkout. */
export function signatureOf({ type, mode, hash }: FileEntry): string {
  return `${type}${type === 'file' && mode & 0o100 ? '+x' : ''}${mode & 0o004 ? '' : '-r'} ${hash}`;
}

export function digestEntries(entries: FileEntry[]): string {
  return sha256(entries.map((entry) => `${entry.path}\0${signatureOf(entry)}\0`).join(''));
}
