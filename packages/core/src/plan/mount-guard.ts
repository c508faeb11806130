import { posix } from 'node:path';
import type { LocalContents } from '../contract/revision';

const PLACEHOLDER = /^(\.gitkeep|\.keep|\.gitignore|\.DS_Store|README(\.\w+)?)$/i;

/** What people put in an empty folder so that git keeps it. */
export function isPlaceholder(name: string): boolean {
  return PLACEHOLDER.test(name);
}

/** A writable file or folder of the project, of which a target gets `entries` and no more. */
export interface ShippedMount extends Pick<LocalContents, 'kind' | 'entries' | 'unlisted' | 'writtenThrough'> {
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
  const { source, writtenThrough = [] } = mount;
  const around = writtenThrough.find((place) => place !== source);
  const cause = around ? `it lies in ${around}, which is mounted for writing` : 'it is writable';
  return `${source} has contents here and would start empty on the target: ${cause}, and ${reasonOf(mount)}. Mount ${around ? writtenThrough.join(' and ') : 'it'} read-only (:ro) in every service to ship it, or pass --allow-empty-volume to start it empty`;
}
