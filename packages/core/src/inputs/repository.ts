import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PctlError } from '../base/errors';
import { digestOf } from '../base/json';
import { type Checkout, git } from './git';

/** Where a `.git` folder keeps its `HEAD`, branches and tags. */
const REFS = ['HEAD', 'packed-refs', 'reftable/tables.list', 'refs/heads', 'refs/tags'];

/** A `.git` folder. Its files differ between any two clones, so its commit and tags stand for it. */
export interface Repository {
  path: string;
  /** The commit, if git names one, is the first line. */
  head: string;
}

/** The files, within a `.git` folder, that change with a commit, a checkout or a tag. */
export function refFiles(folder: string, paths = REFS): string[] {
  return paths.flatMap((path) => {
    const absolute = join(folder, path);
    if (!existsSync(absolute)) return [];
    if (!statSync(absolute).isDirectory()) return [path];
    const children = readdirSync(absolute).map((name) => `${path}/${name}`);
    return refFiles(folder, children.sort());
  });
}

export async function headOf(folder: string, { env, signal }: Omit<Checkout, 'dir'>): Promise<string> {
  const checkout = { dir: dirname(folder), env, signal };
  try {
    const commit = await git(checkout, 'rev-parse', '-q', '--verify', 'HEAD');
    const tags = commit && (await git(checkout, 'tag', '--points-at', 'HEAD'));
    return `${commit ?? ''}${tags ?? ''}`;
  } catch (error) {
    if (!(error instanceof PctlError) || error.code === 'interrupted') throw error;
    // Git may be missing, or distrust the folder's owner, and a build needs neither.
    return `\n${digestOf(refFiles(folder).map((path) => [path, readFileSync(join(folder, path), 'latin1')]))}`;
  }
}
