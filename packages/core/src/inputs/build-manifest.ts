import { lstatSync } from 'node:fs';
import { dirname, join, posix, relative, sep } from 'node:path';
import { distinctBy } from '../base/json';
import type { Revision } from '../contract/revision';
import type { BuildContext, ContextEntry } from './build-context';
import { type BuildInputs, contextsOf } from './build-inputs';
import { DATA_FILE } from './data-places';
import type { Manifest } from './manifest';
import { refFiles } from './repository';
import { signatureOf } from './walk';

const USUAL_MODES = new Set([0o644, 0o755, 0o600, 0o700]);

/** A mode that someone chose. What the context's own folder has too comes from the umask of the checkout. */
function unusualMode({ type, mode }: ContextEntry, { entries }: BuildContext): string {
  const rootMode = entries[0]?.mode ?? 0;
  const own = mode & ~(rootMode & 0o2022);
  const isUsual = USUAL_MODES.has(own) || mode === rootMode || mode === (rootMode & 0o666);
  return type === 'link' || isUsual ? '' : ` ${own.toString(8)}`;
}

/** The engine makes the folders of a mount, and that must not look like an edit. The Dockerfile is among the settings. */
function countedEntries(build: BuildInputs, context: BuildContext): ContextEntry[] {
  const { path } = build.dockerfile;
  const isMain = context.folder === build.context?.folder;
  const dockerfile = path && isMain ? relative(context.root, path).replaceAll(sep, '/') : undefined;
  return context.entries.filter(
    (entry) => entry.path !== '' && entry.path !== dockerfile && !(entry.origin === 'data' && entry.type === 'folder'),
  );
}

function prefixOf({ folder }: BuildContext): string {
  return posix.join(folder, '/').replace(/^\.\/$/, '');
}

function nameOf(prefix: string, { path, type }: ContextEntry): string {
  return `${prefix}${path}${type === 'folder' ? '/' : ''}`;
}

/** Every input of a build, by the name that a plan gives it. */
export function manifestOf(build: BuildInputs): Manifest {
  const manifest = new Map(build.settings);
  for (const context of contextsOf(build)) {
    const prefix = prefixOf(context);
    for (const entry of countedEntries(build, context))
      manifest.set(nameOf(prefix, entry), signatureOf(entry) + unusualMode(entry, context));
    for (const { path, head } of context.repositories) manifest.set(`the commit in ${prefix}${path}`, head);
  }
  return manifest;
}

/** The same as the first release of pctl made it, which left out untracked files in writable mounts, unusual modes and `.git`. */
export function narrowManifestOf(build: BuildInputs): Manifest {
  const manifest = new Map(build.settings);
  for (const context of distinctBy(contextsOf(build), ({ folder }) => folder)) {
    const prefix = prefixOf(context);
    for (const entry of countedEntries(build, context))
      if (!entry.origin) manifest.set(nameOf(prefix, entry), signatureOf(entry));
  }
  return manifest;
}

/** Whether the two manifests may differ. */
export function isWide(build: BuildInputs): boolean {
  return contextsOf(build).some(
    (context) =>
      context.repositories.length > 0 ||
      context.entries.some((entry) => entry.origin || (entry.path !== '' && unusualMode(entry, context))),
  );
}

export interface PastRelease {
  at: string;
  commit?: string;
  revisions: Revision[];
}

/** Whether something that the narrow manifest leaves out has changed since an image was first, and last, released. */
export function hasChangedSince(build: BuildInputs, first: PastRelease, last: PastRelease): boolean {
  const isNewer = (path: string): boolean =>
    (lstatSync(path, { throwIfNoEntry: false })?.ctimeMs ?? Number.POSITIVE_INFINITY) > Date.parse(first.at);
  return contextsOf(build).some((context) => {
    const head = context.repositories.find(({ path }) => path === '.git')?.head.split('\n')[0];
    if (head && context === build.context && head !== last.commit?.replace(/-dirty$/, '')) return true;
    const gitFolder = join(context.root, '.git');
    if (head === '' && refFiles(gitFolder).some((path) => isNewer(join(gitFolder, path)))) return true;
    return countedEntries(build, context).some((entry) => {
      const path = join(context.root, entry.path);
      // A log grows by itself. A folder's time tells of files that have gone from it.
      if (entry.origin === 'data') return !DATA_FILE.test(path) && (isNewer(path) || isNewer(dirname(path)));
      return unusualMode(entry, context) !== '' && isNewer(path);
    });
  });
}
