import { basename } from 'node:path';
import { STATE_FILE } from '../load/state-file';
import type { DataPlaces } from './data-places';
import type { Checkout } from './git';
import type { HashCache } from './hash-cache';

/** What all the digests of one project share. */
export interface Scan extends Checkout {
  cache: HashCache;
  data: DataPlaces;
  stackFiles: ReadonlySet<string>;
}

/** Files that change with every deploy or checkout, and say nothing about what an image or a mount holds. */
export function isBookkeeping(absolute: string, scan: Scan): boolean {
  const name = basename(absolute);
  return name === '.git' || STATE_FILE.test(name) || scan.stackFiles.has(absolute);
}
