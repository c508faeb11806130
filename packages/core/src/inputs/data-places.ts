import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import { isWithin, realPath } from '../base/paths';
import type { Verdict } from '../dockerfile/dockerignore';
import type { Service } from '../stack/model';
import { type Checkout, git } from './git';

export const DATA_FILE =
  /(\.(log|db|sqlite3?|jsonl|ndjson|rdb|aof)|[\\/](acme|db|data(base)?|state|stor(ag)?e)\.json)$/i;
const LARGEST_CONFIG = 1024 * 1024;

/** A file that is mounted on its own without `:ro` is nearly always configuration, whether or not git tracks it. */
function looksLikeConfig(path: string, size: number): boolean {
  return size > 0 && size <= LARGEST_CONFIG && !DATA_FILE.test(path) && !readFileSync(path).includes(0);
}

export function sourceRoot(dir: string, source: string): string {
  return realPath(resolve(dir, source)) ?? resolve(dir, source);
}

/** The paths of the project that containers may write to, and what within them is configuration all the same. */
export class DataPlaces {
  private constructor(
    readonly roots: ReadonlySet<string>,
    /** Configuration files within the roots, and the folders on the way to them. */
    private readonly counted: ReadonlySet<string>,
    /** The roots of which git has said what it tracks. */
    private readonly versioned: string[],
    readonly tracked: ReadonlySet<string>,
  ) {}

  static async of(services: Service[], checkout: Checkout): Promise<DataPlaces> {
    const { dir } = checkout;
    const mounts = services.flatMap((service) => service.mounts);
    const roots = new Set(
      mounts.flatMap((mount) => (mount.type === 'project' && !mount.readOnly ? sourceRoot(dir, mount.source) : [])),
    );
    const top = roots.size > 0 ? (await git(checkout, 'rev-parse', '--show-toplevel'))?.replace(/\n$/, '') : undefined;
    const inGit = top ? [...roots].filter((root) => isWithin(top, root)) : [];
    const listed =
      top && inGit.length > 0
        ? await git({ ...checkout, dir: top }, 'ls-files', '-z', '--recurse-submodules', '--', ...inGit)
        : '';
    const files = (listed ?? '').split('\0').flatMap((path) => (path && top ? resolve(top, path) : []));
    const tracked = new Set(files);
    for (const mount of roots.size > 0 ? mounts : []) {
      if (mount.type !== 'project') continue;
      const root = sourceRoot(dir, mount.source);
      const stats = statSync(root, { throwIfNoEntry: false });
      if (stats?.isFile() && (mount.secret || looksLikeConfig(root, stats.size))) files.push(root);
    }
    const counted = new Set<string>();
    for (const file of files) {
      for (let path = file; !counted.has(path); path = dirname(path)) counted.add(path);
    }
    return new DataPlaces(roots, counted, listed === undefined ? [] : inGit, tracked);
  }

  /** The same, with only the roots that pass. */
  only(keep: (root: string) => boolean): DataPlaces {
    return new DataPlaces(new Set([...this.roots].filter(keep)), this.counted, this.versioned, this.tracked);
  }

  isVersioned(path: string): boolean {
    return this.versioned.some((root) => isWithin(root, path));
  }

  holds(path: string): boolean {
    for (const root of this.roots)
      if (path.startsWith(root) && (path.length === root.length || path[root.length] === sep)) return true;
    return false;
  }

  verdict(path: string): Verdict {
    if (this.holds(path)) return this.counted.has(path) ? 'take' : 'skip';
    // The engine makes the folders on the way to a missing source, and that must not look like an edit.
    for (const root of this.roots) if (root.startsWith(path + sep)) return 'enter';
    return 'take';
  }
}
