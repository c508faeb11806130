import { type DesiredService, type Image, isPctlError, type PrepareContext } from '@pctl/core/provider';
import type { Options } from '../base/options';
import type { Scope } from '../cluster/scope';
import { TOOLS } from '../manifests/scripts';
import { dataOf, slotsOf } from '../manifests/storage';
import { runInImage } from '../pods/in-image';

/** Prints a sum and the path of each file below the arguments, as many as a node keeps of a log. */
const SUMS = `bb find "$@" -type f -exec ${TOOLS}/run 'bb md5sum "$@"' {} + 2>/dev/null | bb sort -k2 | bb head -n 30000`;
const MOST_NAMED = 5;

/** The files of the listing `after` that `before` lacks, or has with other contents. Pure. */
export function changedFiles(before: string, after: string): string[] {
  const known = new Set(before.split('\n'));
  return after.split('\n').flatMap((line) => (known.has(line) ? [] : (/^[\da-f]{32} {2}(.+)/.exec(line)?.[1] ?? [])));
}

/** A volume is filled from the image only while it is empty, so it hides what a later image has at its path. */
export async function warnOfHiddenFiles(
  scope: Scope,
  wanted: DesiredService<Options>,
  image: Image,
  { previous, signal, warn }: PrepareContext<Options>,
): Promise<void> {
  if (!previous || previous.image.id === image.id) return;
  const filled = slotsOf({ ...wanted, image }).filter(
    ({ mount, folder }) => folder && mount.type !== 'project' && !('noCopy' in mount && mount.noCopy),
  );
  const paths = dataOf(filled).flatMap(({ path }) => (previous.data.some((old) => old.path === path) ? path : []));
  if (paths.length === 0) return;
  const listingOf = (each: Image): Promise<string> =>
    runInImage(scope, { service: wanted.service, image: each }, [SUMS, ...paths], signal);
  let files: string[];
  try {
    const now = await listingOf(image);
    files = now.trim() ? changedFiles(await listingOf(previous.image), now) : [];
  } catch (error) {
    if (!isPctlError(error) || error.code !== 'failed') throw error;
    warn(`could not see whether the volume at ${paths.join(' or ')} hides files that the new image has changed`);
    return;
  }
  for (const path of paths) {
    const hidden = files.filter((file) => paths.findLast((each) => file.startsWith(`${each}/`)) === path);
    if (hidden.length === 0) continue;
    const more = hidden.length > MOST_NAMED ? ` and ${hidden.length - MOST_NAMED} more` : '';
    warn(
      `the new image has changed ${hidden.slice(0, MOST_NAMED).join(', ')}${more}, which the volume at ${path} hides: it keeps what it has. Mount the volume only where the data is`,
    );
  }
}
