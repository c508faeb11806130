import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import type { V1KeyToPath } from '@kubernetes/client-node';
import { groupBy, type LocalContents, type Mount, sha256 } from '@pctl/core/provider';
import { type Manifest, type Metadata, manifest } from '../api/kinds';
import { nameOf, shortHash, uniqueName } from '../base/names';
import { type ClusterRevision, metadataOf } from './meta';
import { hasFiles, type Stored } from './storage';

/** Kubernetes allows 1 MiB of data, and a quarter of that in annotations. */
export const MOST_BYTES = 1_000_000;
export const MOST_FILES = 500;

/** Files go below this folder of a volume. Mounted by sub-path, it shows plain files in place of the kubelet's links. */
export const FILES = 'files';

export type Holder = Manifest<'ConfigMap' | 'Secret'>;

/** The object that holds a mounted file or folder of the project. Its name follows from the contents. */
export interface Bundle {
  kind: Holder['kind'];
  name: string;
  source: string;
}

/** Each is named after what it holds, and so never changes. */
export function holderOf(kind: Holder['kind'], metadata: Metadata, files: [string, Buffer][]): Holder {
  const encode = (some: [string, Buffer][], encoding: BufferEncoding): Record<string, string> | undefined =>
    some.length > 0 ? Object.fromEntries(some.map(([key, bytes]) => [key, bytes.toString(encoding)])) : undefined;
  if (kind === 'Secret')
    return manifest(kind, metadata, { type: 'Opaque', immutable: true, data: encode(files, 'base64') });
  const isText = ([, bytes]: [string, Buffer]): boolean => isUtf8(bytes) && !bytes.includes(0);
  const binary = files.filter((file) => !isText(file));
  return manifest(kind, metadata, {
    immutable: true,
    data: encode(files.filter(isText), 'utf8'),
    binaryData: encode(binary, 'base64'),
  });
}

export function bundleOf({ service, contents }: Stored, mount: Mount): Bundle | undefined {
  if (mount.type !== 'project' || !hasFiles(contents[mount.source])) return undefined;
  const name = nameOf(service, `files-${sha256(`${contents[mount.source]?.digest}`).slice(0, 12)}`);
  return { kind: mount.secret ? 'Secret' : 'ConfigMap', name, source: mount.source };
}

export function bundlesOf(stored: Stored): Bundle[] {
  const bundles = stored.service.mounts.flatMap((mount) => bundleOf(stored, mount) ?? []);
  return [...new Map(bundles.map((bundle) => [`${bundle.kind}/${bundle.name}`, bundle])).values()];
}

export function itemsOf({ entries }: LocalContents): V1KeyToPath[] {
  const keyFor = (path: string): string => (/^\w[\w.-]{0,100}$/.test(path) ? path : uniqueName(path));
  return entries
    .filter(({ type }) => type === 'file')
    .map(({ path, mode }) => ({
      key: keyFor(path || 'file'),
      path: posix.join(FILES, path),
      mode: mode & 0o100 ? 0o755 : 0o644,
    }));
}

/** An item's path within the mounted folder. */
export const fileOf = ({ path }: V1KeyToPath): string => path.slice(FILES.length + 1);

type Inline = Extract<Mount, { type: 'inline' }>;

export function inlineOf({ service, id }: ClusterRevision, { path, secret, mode = 0o444, uid, gid }: Inline) {
  const kind: Holder['kind'] = secret ? 'Secret' : 'ConfigMap';
  // Such a file always belongs to root, so one that was meant for another owner has to be readable by all.
  const item: V1KeyToPath = { key: shortHash(path), path: FILES, mode: (uid || gid ? mode | 0o044 : mode) & 0o777 };
  return { kind, name: nameOf(service, `inline-${id}`), item };
}

export function inlineObjects(revision: ClusterRevision): Holder[] {
  const mounts = revision.service.mounts.filter((mount) => mount.type === 'inline');
  const files = mounts.map((mount) => ({ ...inlineOf(revision, mount), bytes: Buffer.from(mount.content) }));
  return [...groupBy(files, ({ kind }) => kind)].map(([kind, same]) => {
    const data = same.map(({ item, bytes }): [string, Buffer] => [item.key, bytes]);
    return holderOf(kind, metadataOf(revision.service, same[0]?.name), data);
  });
}

/** Each revision has its own, so that a pod of the old one that restarts keeps its own values. */
export function envName({ service, id }: ClusterRevision): string | undefined {
  return Object.keys(service.env).length > 0 ? nameOf(service, `env-${id}`) : undefined;
}

export function envObjects(revision: ClusterRevision): Holder[] {
  const name = envName(revision);
  const values = Object.entries(revision.service.env).map(([key, text]): [string, Buffer] => [key, Buffer.from(text)]);
  return name ? [holderOf('Secret', metadataOf(revision.service, name), values)] : [];
}
