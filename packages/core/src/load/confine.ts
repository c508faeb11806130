import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { PctlError } from '../base/errors';
import type { Confinement } from './options';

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

export const OUTSIDE = "is outside the stack's own folder";

/** A path that cannot be followed, such as one through a loop of links, counts as outside. */
export function isConfined(path: string, { root }: Confinement): boolean {
  try {
    const real = realPath(path);
    return real !== undefined && isWithin(realpathSync(root), real);
  } catch {
    return false;
  }
}

export function confinePath(path: string, shown: string, confine: Confinement | undefined): void {
  if (confine && !isConfined(path, confine)) throw new PctlError('refused', `${shown} ${OUTSIDE}`);
}
