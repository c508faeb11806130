import { posix } from 'node:path';
import type { DataMount } from '@pctl/core/provider';
import type { Host } from '../base/host';

/** What the `store` of a data mount names. */
export type Store =
  | { kind: 'volume'; name: string }
  /** Uploaded files, in the stack's folder on the engine. */
  | { kind: 'upload'; path: string }
  /** A file or folder of the engine's machine: a server's own, or one on this machine. */
  | { kind: 'server' | 'local'; path: string };

/** A volume's name has no separator, and a path always has one. */
export function isVolume({ store }: Pick<DataMount, 'store'>): boolean {
  return !/[\\/]/.test(store);
}

/** In the engine's own folder: on the disk meant for data, closed to other users, and safe from every prune command. */
export function uploadsRoot(host: Host): Promise<string> {
  return host.once('root', async () => posix.join((await host.docker.info()).DockerRootDir, 'pctl'));
}

export async function storeOf(host: Host, store: string): Promise<Store> {
  if (isVolume({ store })) return { kind: 'volume', name: store };
  if (store.startsWith(`${await uploadsRoot(host)}/`)) return { kind: 'upload', path: store };
  return { kind: host.engine.local ? 'local' : 'server', path: store };
}
