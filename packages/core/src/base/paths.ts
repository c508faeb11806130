import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';

export function isWithin(folder: string, path: string): boolean {
  const step = relative(folder, path);
  return step !== '..' && !step.startsWith(`..${sep}`) && !isAbsolute(step);
}

/** Where a path leads, also if its end does not exist yet. Undefined for a link to nowhere. */
export function realPath(path: string): string | undefined {
  if (existsSync(path)) return realpathSync(path);
  const parent = realPath(dirname(path));
  const isBroken =
    parent === undefined ||
    (existsSync(parent) && lstatSync(parent).isDirectory() && lstatSync(path, { throwIfNoEntry: false }));
  return isBroken ? undefined : join(parent, basename(path));
}
