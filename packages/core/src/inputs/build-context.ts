import { accessSync, constants, existsSync } from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import { PctlError } from '../base/errors';
import { isWithin, realPath } from '../base/paths';
import type { FileEntry } from '../contract/revision';
import { contextPatterns, copiedNames, mayTake, runsCommands } from '../dockerfile/dockerfile';
import { type Dockerignore, readDockerignore, type Verdict } from '../dockerfile/dockerignore';
import { DATA_FILE } from './data-places';
import { headOf, type Repository } from './repository';
import { isBookkeeping, type Scan } from './scan';
import { walk } from './walk';

/** By these, PostgreSQL, MySQL, MariaDB, MongoDB, Redis and MinIO mark the folders that hold their data. */
const DATABASE_MARKS = ['PG_VERSION', 'ibdata1', 'WiredTiger', 'dump.rdb', 'appendonlydir', '.minio.sys'];

export interface Dockerfile {
  path?: string;
  text: string;
}

export interface ContextEntry extends FileEntry {
  /** `data`: untracked in a writable mount, or a folder on the way to one. `bookkeeping`: see `isBookkeeping`. */
  origin?: 'data' | 'bookkeeping';
  /** Programs write to it, so it may change at any time without anyone's having edited it. */
  volatile?: boolean;
}

/** All that a build gets of one folder. */
export interface BuildContext {
  /** As the stack names it. */
  folder: string;
  root: string;
  entries: ContextEntry[];
  repositories: Repository[];
  ignore: Dockerignore;
  /** The writable mounts of which the build gets untracked files that the Dockerfile does not name. */
  written: string[];
  /** What the build would have got from such mounts, but is a database's or cannot be read. */
  withheld: string[];
}

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'EACCES';
  }
}

function isPrivateData(path: string, isFolder: boolean): boolean {
  return !isReadable(path) || (isFolder && DATABASE_MARKS.some((mark) => existsSync(join(path, mark))));
}

function pathWithin(root: string, absolute: string): string {
  return relative(root, absolute).replaceAll(sep, '/');
}

/** The builder follows a link that a pattern names. */
function patternsOf(root: string, dockerfile: Dockerfile): string[] {
  return contextPatterns(dockerfile.text).flatMap((pattern) => {
    const target = realPath(join(root, pattern));
    return target && isWithin(root, target) ? [pattern, pathWithin(root, target)] : [pattern];
  });
}

/** Lists what a build gets of a folder. It gets nothing else, so what is left out here cannot go stale in an image. */
export async function readContext(
  folder: string,
  root: string,
  dockerfile: Dockerfile,
  scan: Scan,
): Promise<BuildContext> {
  const ignore = await readDockerignore(root, dockerfile.path);
  const patterns = patternsOf(root, dockerfile);
  const isTaken = (path: string): boolean => patterns.some((pattern) => mayTake(pattern, path));
  // What the Dockerfile copies by name is source, even if it is also a stack file or mounted for writing.
  const named = copiedNames(dockerfile.text).map((name) => resolve(join(root, name)));
  const writable = scan.data.only((place) => !isWithin(place, root));
  const data = writable.only((place) => !named.some((path) => isWithin(place, path)));
  const origins = new Map<string, ContextEntry['origin']>();
  const gitFolders: string[] = [];
  const withheld: string[] = [];

  function judgeBookkeeping(path: string, absolute: string, isFolder: boolean): Verdict {
    if (basename(path) === '.git' && !data.holds(absolute)) {
      // Only a command of the build can have a use for it. A submodule's is a file, that points into the outer one.
      if (isFolder && isTaken(path) && runsCommands(dockerfile.text)) gitFolders.push(path);
      else if (!isFolder && gitFolders.length > 0) origins.set(path, 'bookkeeping');
    } else if (scan.stackFiles.has(absolute)) {
      if (patterns.some((pattern) => /\.ya?ml$/.test(pattern) && mayTake(pattern, path)))
        origins.set(path, 'bookkeeping');
    }
    return origins.has(path) ? 'take' : 'skip';
  }

  function judgeData(path: string, absolute: string, isFolder: boolean): Verdict {
    const verdict = data.verdict(absolute);
    if (verdict === 'skip' && (!isTaken(path) || withheld.some((other) => path.startsWith(`${other}/`)))) return 'skip';
    if (data.holds(absolute) && (verdict === 'skip' || isFolder) && isPrivateData(absolute, isFolder)) {
      if (isTaken(path)) withheld.push(path);
      if (verdict === 'skip') return 'skip';
    }
    if (verdict !== 'take') origins.set(path, 'data');
    return 'take';
  }

  const found = await walk(root, scan.cache, (path, absolute, isFolder) => {
    const ignored = ignore.verdictOn(path);
    if (ignored === 'skip' || absolute === scan.cache.folder) return 'skip';
    const isAside = isBookkeeping(absolute, scan) && !named.includes(absolute);
    const verdict = isAside ? judgeBookkeeping(path, absolute, isFolder) : judgeData(path, absolute, isFolder);
    return verdict === 'skip' ? 'skip' : ignored;
  }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EACCES') throw error;
    const message = `Cannot read ${relative(scan.dir, error.path ?? root)}; if the image does not need it, add it to .dockerignore`;
    throw new PctlError('invalid', message, { cause: error });
  });

  const entries: ContextEntry[] = found;
  const written = new Set<string>();
  for (const entry of entries) {
    const absolute = root + sep + (sep === '/' ? entry.path : entry.path.replaceAll('/', sep));
    entry.origin = origins.get(entry.path);
    const isUntracked = scan.data.holds(absolute) && !scan.data.tracked.has(absolute);
    entry.volatile = isUntracked || writable.holds(absolute) || DATA_FILE.test(absolute);
    if (entry.origin !== 'data' || entry.type === 'folder') continue;
    for (const place of data.roots) if (absolute === place || absolute.startsWith(place + sep)) written.add(place);
  }
  const repositories: Repository[] = [];
  for (const path of gitFolders) repositories.push({ path, head: await headOf(join(root, path), scan) });
  const places = [...written].map((place) => pathWithin(root, place));
  return { folder, root, entries, repositories, ignore, written: places, withheld };
}
