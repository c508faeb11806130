import { statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { isWithin } from '../base/paths';
import type { LocalContents } from '../contract/revision';
import { sourceRoot } from './data-places';
import { isBookkeeping, type Scan } from './scan';
import { digestEntries, type Filter, walk } from './walk';

/** What a mounted file or folder of the project holds now, less data. */
export async function readContents(source: string, scan: Scan): Promise<LocalContents> {
  const root = sourceRoot(scan.dir, source);
  const stats = statSync(root, { throwIfNoEntry: false });
  const writable = scan.data.holds(root);
  // `.:/app` lets a container write anywhere in the project, which makes no data of what is mounted read-only by name.
  const data = scan.data.only((place) => place === root || !isWithin(place, sourceRoot(scan.dir, '.')));
  let holdsData = false;
  const verdictOn: Filter = (_path, absolute) => {
    if (isBookkeeping(absolute, scan)) return 'skip';
    const verdict = data.verdict(absolute);
    holdsData ||= verdict === 'skip';
    return verdict;
  };
  const isData = data.verdict(root) === 'skip';
  const entries = !stats || isData ? [] : await walk(root, scan.cache, verdictOn);
  // The folder itself is left out, so that one that the engine made equals one that is missing.
  const digest = digestEntries(entries.filter(({ path, type }) => path !== '' || type !== 'folder'));
  const kind = stats ? (stats.isDirectory() ? 'folder' : 'file') : 'missing';
  const versioned = scan.data.isVersioned(root);
  const unlisted = (kind === 'folder' && data.holds(root) && !versioned) || undefined;
  const tracked = scan.data.tracked.has(root) || undefined;
  const writtenThrough = [...data.roots]
    .filter((place) => isWithin(place, root))
    .map((place) => (place === root ? source : relative(sourceRoot(scan.dir, '.'), place).replaceAll(sep, '/')));
  holdsData ||= isData;
  return { kind, digest, writable, root, entries, versioned, tracked, unlisted, holdsData, writtenThrough };
}
