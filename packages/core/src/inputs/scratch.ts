import { chmodSync, mkdirSync, mkdtempSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { sha256 } from '../base/json';
import type { Env } from '../stack/source';
import { cacheFolderOf } from './hash-cache';

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function makeWritable(folder: string): void {
  chmodSync(folder, 0o700);
  for (const child of readdirSync(folder, { withFileTypes: true }))
    if (child.isDirectory()) makeWritable(join(folder, child.name));
}

/** What stays is removed by a later run. */
async function removeScratch(folder: string): Promise<void> {
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true });
  await remove()
    .catch(() => {
      makeWritable(folder);
      return remove();
    })
    .catch(() => undefined);
}

async function scratchIn(parent: string): Promise<string> {
  const prefix = `pctl-build-${sha256(hostname()).slice(0, 8)}-`;
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  for (const other of readdirSync(parent, { withFileTypes: true })) {
    if (!other.isDirectory() || !other.name.startsWith(prefix)) continue;
    if (!isAlive(Number.parseInt(other.name.slice(prefix.length), 10))) await removeScratch(join(parent, other.name));
  }
  return mkdtempSync(join(parent, `${prefix}${process.pid}-`));
}

/**
 * A new private folder, by preference in the cache, since the temporary folder may be held in memory.
 * Those that killed runs have left are removed first.
 */
function makeScratch(env: Env): Promise<string> {
  const [cache, temporary] = [cacheFolderOf(env), env.TMPDIR || tmpdir()];
  return cache ? scratchIn(join(cache, 'builds')).catch(() => scratchIn(temporary)) : scratchIn(temporary);
}

/** Gives what `fill` made of a scratch folder. Those who ask by the same key share one folder, which is filled once. */
export type Borrow = <Filled>(key: string, fill: (folder: string) => Promise<Filled>) => Promise<Filled>;

interface Shared {
  folder: Promise<string>;
  filled: Promise<unknown>;
  users: number;
}

/** Scratch folders that each last until their last user has ended. */
export class SharedScratch {
  private readonly shared = new Map<string, Shared>();

  constructor(private readonly env: Env) {}

  private open(key: string, fill: (folder: string) => Promise<unknown>): Shared {
    const folder = makeScratch(this.env);
    const shared = { folder, filled: folder.then(fill), users: 0 };
    this.shared.set(key, shared);
    return shared;
  }

  private async release(key: string, shared: Shared): Promise<void> {
    if (--shared.users > 0) return;
    this.shared.delete(key);
    await shared.folder.then(removeScratch, () => undefined);
  }

  async lend<Result>(use: (borrow: Borrow) => Promise<Result>): Promise<Result> {
    const borrowed: [string, Shared][] = [];
    try {
      return await use(<Filled>(key: string, fill: (folder: string) => Promise<Filled>) => {
        const shared = this.shared.get(key) ?? this.open(key, fill);
        shared.users++;
        borrowed.push([key, shared]);
        return shared.filled as Promise<Filled>;
      });
    } finally {
      await Promise.all(borrowed.map(([key, shared]) => this.release(key, shared)));
    }
  }
}
