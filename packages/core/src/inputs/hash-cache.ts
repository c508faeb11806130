import { createHash } from 'node:crypto';
import { createReadStream, readFileSync, type Stats } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { sha256 } from '../base/json';
import type { Env } from '../stack/source';

export const READ_AT_ONCE = 1024 * 1024;
/** A file changed this recently could change again within the same tick of the file system's clock. */
const SETTLED_MS = 2500;

/** Of the first `size` bytes, so that a size and a hash agree also for a file that is growing. */
export async function hashFile(path: string, size: number): Promise<string> {
  if (size <= READ_AT_ONCE) return sha256(readFileSync(path).subarray(0, size));
  const hash = createHash('sha256');
  await pipeline(createReadStream(path, { highWaterMark: READ_AT_ONCE, end: size - 1 }), hash);
  return hash.digest('hex');
}

export function cacheFolderOf(env: Env): string | undefined {
  // A relative folder could lie within a build context.
  const homes = [env.XDG_CACHE_HOME, env.HOME && join(env.HOME, '.cache'), env.LOCALAPPDATA];
  const home = homes.find((folder) => folder && isAbsolute(folder));
  return home && join(home, 'pctl');
}

/**
 * Remembers the hashes of one project's files between runs. An entry is trusted only while size, inode, mtime and
 * ctime all match; no program can set a ctime back. The cache is an aid: if it cannot be read or written, files are hashed.
 */
export class HashCache {
  readonly folder?: string;
  private readonly file?: string;
  private known?: Map<string, string>;
  private readonly used = new Map<string, string>();
  private changed = false;

  constructor(dir: string, env: Env) {
    this.folder = cacheFolderOf(env);
    this.file = this.folder && join(this.folder, 'hashes', `${sha256(dir).slice(0, 32)}.json`);
  }

  private load(): Map<string, string> {
    try {
      return new Map(JSON.parse(readFileSync(this.file ?? '', 'utf8')));
    } catch {
      return new Map();
    }
  }

  async hash(path: string, stats: Stats): Promise<string> {
    this.known ??= this.load();
    const stamp = ` ${stats.size} ${stats.ino} ${stats.mtimeMs} ${stats.ctimeMs}`;
    let entry = this.used.get(path) ?? this.known.get(path);
    if (entry?.slice(64) !== stamp) {
      const isSettled = Date.now() - Math.max(stats.ctimeMs, stats.mtimeMs) > SETTLED_MS;
      entry = (await hashFile(path, stats.size)) + stamp;
      if (!isSettled) return entry.slice(0, 64);
      this.changed = true;
    }
    this.used.set(path, entry);
    return entry.slice(0, 64);
  }

  async save(): Promise<void> {
    if (!this.changed || !this.file) return;
    const { file } = this;
    const { default: writeAtomically } = await import('write-file-atomic');
    await mkdir(dirname(file), { recursive: true, mode: 0o700 })
      .then(() => writeAtomically(file, JSON.stringify([...this.used]), { fsync: false, mode: 0o600 }))
      .catch(() => undefined);
  }
}
