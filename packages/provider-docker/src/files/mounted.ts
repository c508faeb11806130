import { resolve } from 'node:path';
import { type Contents, type DataMount, sha256 } from '@pctl/core/provider';
import type { DesiredService, Host, Service } from '../base/host';
import type { ProjectMount } from './copies';
import { uploadedPath } from './stack-folder';

/** The digest of a mount with no file that counts as configuration. */
export const NOTHING = sha256('');
const SYSTEM_PATH = /^\/(dev|proc|sys|run|var\/run|etc|tmp)(\/|$)|\.sock$|^\/$/;

export function isUploaded(host: Host, service: Service): boolean {
  return !host.engine.local || service.options.upload === true;
}

export function projectMounts(service: Service): ProjectMount[] {
  return service.mounts.filter((mount) => mount.type === 'project');
}

/** A single file of settings is no data, even if it is mounted without `:ro`. */
export function isData({ writable, kind, digest }: Contents): boolean {
  return writable && !(kind === 'file' && digest !== NOTHING);
}

/** The folders and files, as against volumes, in which the service keeps data. */
export async function bindFolders(host: Host, { service, contents }: DesiredService): Promise<DataMount[]> {
  const data: DataMount[] = [];
  for (const mount of service.mounts) {
    const { path, readOnly } = mount;
    if (mount.type === 'host' && !readOnly && !SYSTEM_PATH.test(mount.source)) data.push({ path, store: mount.source });
    if (mount.type !== 'project' || !isData(contents[mount.source] as Contents)) continue;
    const store = isUploaded(host, service) ? await uploadedPath(host, mount.source) : resolve(host.dir, mount.source);
    data.push({ path, readOnly, store });
  }
  return data;
}
