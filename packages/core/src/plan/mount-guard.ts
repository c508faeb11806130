import { posix } from 'node:path';
import type { Diagnostic } from '../base/diagnostics';
import type { LocalContents } from '../contract/revision';
import { dataRisks } from './refusals';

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

/** Why a mount must not start on the target, if it has contents here and would be empty there. */
export async function guardMount(mount: ShippedMount): Promise<Diagnostic | undefined> {
  const shipsContents = mount.entries.some(
    ({ type, path }) => type !== 'folder' && !isPlaceholder(posix.basename(path)),
  );
  if (shipsContents || !(await mount.hasContents()) || (await mount.exists())) return undefined;
  const { source, kind, unlisted, writtenThrough: writers = [] } = mount;
  const ofFolder = unlisted ? 'outsideGit' : 'untracked';
  const around = writers.find((place) => place !== source);
  return dataRisks.notShipped({ source, because: kind === 'file' ? 'file' : ofFolder, around, writers });
}
