import { posix } from 'node:path';
import type { LocalContents } from '../contract/revision';

const PLACEHOLDER = /^(\.gitkeep|\.keep|\.gitignore|\.DS_Store|README(\.\w+)?)$/i;

/** What people put in an empty folder so that git keeps it. */
export function isPlaceholder(name: string): boolean {
  return PLACEHOLDER.test(name);
}

/** A writable file or folder of the project, of which a target gets `entries` and no more. */
export interface ShippedMount extends Pick<LocalContents, 'kind' | 'entries' | 'unlisted'> {
  source: string;
  /** The target has the place already. */
  exists(): Promise<boolean>;
  /** On this machine it holds more than placeholders. */
  hasContents(): Promise<boolean>;
}

function reasonOf({ kind, unlisted }: ShippedMount): string {
  if (kind === 'file') return 'it counts as data';
  return unlisted ? 'it is not in git' : 'git tracks none of its files';
}

/** Why a mount must not start on the target, if it has contents here and would be empty there. */
export async function guardMount(mount: ShippedMount): Promise<string | undefined> {
  const shipsContents = mount.entries.some(
    ({ type, path }) => type !== 'folder' && !isPlaceholder(posix.basename(path)),
  );
  if (shipsContents || !(await mount.hasContents()) || (await mount.exists())) return undefined;
  return `${mount.source} has contents here and would start empty on the target: it is writable, and ${reasonOf(mount)}. Mount it read-only (:ro) to ship it, or pass --allow-empty-volume to start it empty`;
}
