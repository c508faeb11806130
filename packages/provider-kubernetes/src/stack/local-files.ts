import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type DesiredService, type LocalContents, type Objections, PctlError, sha256 } from '@pctl/core/provider';
import type { Options } from '../base/options';
import { type Bundle, bundleObject, type Holder, MOST_BYTES, MOST_FILES } from '../manifests/files';
import { isData } from '../manifests/storage';

export function readBundle({ service, contents }: DesiredService<Options>, bundle: Bundle): Holder {
  const local = contents[bundle.source] as LocalContents;
  const hashes = new Map(local.entries.map(({ path, hash }) => [path, hash]));
  return bundleObject(service, bundle, local, (path) => {
    const file = join(local.root, path);
    const bytes = statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : undefined;
    // The object is named after the digest, and would hold the wrong text under that name for good.
    if (bytes && sha256(bytes) === hashes.get(path)) return bytes;
    throw new PctlError('failed', `${join(bundle.source, path)} changed during the deploy; run it again`);
  });
}

/** What cannot travel to a cluster. `held` are the paths at which the service already has its data there. */
export function checkFiles({ service, contents }: DesiredService<Options>, held: string[]): Required<Objections> {
  const [warnings, refusals]: [string[], string[]] = [[], []];
  for (const mount of service.mounts) {
    const local = mount.type === 'project' ? contents[mount.source] : undefined;
    if (mount.type !== 'project' || !local) continue;
    const { source, path } = mount;
    const files = local.entries.filter(({ type }) => type === 'file');
    const bytes = files.reduce((sum, { size }) => sum + size, 0);
    if (bytes > MOST_BYTES || files.length > MOST_FILES) {
      const extent = `${Math.ceil(bytes / 1000)} kB in ${files.length} file${files.length > 1 ? 's' : ''}`;
      refusals.push(
        `${source} is ${extent}, and a ConfigMap takes 1 MB in ${MOST_FILES}; copy it into the image instead`,
      );
    }
    const link = local.entries.find(({ type }) => type === 'link');
    if (link) refusals.push(`${join(source, link.path)} is a symbolic link, which a ConfigMap cannot hold`);
    if (isData(local)) {
      if (!held.includes(path) && local.kind !== 'missing')
        warnings.push(`${source} becomes a claim, which gets only what git tracks there`);
      continue;
    }
    if (local.kind === 'missing') warnings.push(`${source} does not exist, so ${path} is an empty folder`);
    const isEmpty = (folder: string): boolean => !files.some((file) => file.path.startsWith(`${folder}/`));
    const empty = local.entries.find((entry) => entry.type === 'folder' && entry.path && isEmpty(entry.path));
    if (empty) warnings.push(`${join(source, empty.path)} is left out, since a ConfigMap cannot hold an empty folder`);
  }
  return { warnings, refusals };
}

/** The mounts that have contents here and none in rendered manifests. For a deploy, core decides this. */
export function unrenderedFiles({ contents }: DesiredService<Options>): string[] {
  return Object.entries(contents).flatMap(([source, local]) => {
    if (!isData(local)) return [];
    if (local.kind === 'folder' && !local.versioned && readdirSync(local.root).length > 0)
      return `${source} is writable and outside git, so its files count as data and would not reach the cluster; mount it read-only, track them in git, or use a named volume`;
    if (local.kind === 'file' && statSync(local.root).size > 0)
      return `${source} is writable and counts as data, so the cluster would get it empty; mount it read-only, or use a named volume`;
    return [];
  });
}
