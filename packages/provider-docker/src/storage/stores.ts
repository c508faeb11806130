import { readdir, stat } from 'node:fs/promises';
import { type DataMount, isPlaceholder, PctlError } from '@pctl/core/provider';
import { statusOf } from '@pctl/engine';
import { ifDiskFull } from '../base/full-disk';
import { type Host, unless } from '../base/host';
import { unpack } from '../files/archive';
import { withHelper } from '../files/helper';
import { stackFolder, uploadsRoot } from '../files/stack-folder';
import { removeFolder } from '../files/tool';
import { listWorkingCopies } from '../files/working-copies';
import { findVolume, isFolder, listVolumes } from '../volumes/volumes';

/** Looks, through a helper, into a volume or a path of the engine's machine. Undefined if there is none. */
async function holdsFiles(host: Host, store: string): Promise<boolean | undefined> {
  const mount = {
    Type: isFolder(store) ? ('bind' as const) : ('volume' as const),
    Source: store,
    Target: '/store',
    ReadOnly: true,
  };
  const look = withHelper(host, { Mounts: [mount] }, async (helper) => {
    for await (const { header } of unpack(await helper.getArchive({ path: '/store' }))) {
      const name = header.name.split('/')[1];
      if (name ? !isPlaceholder(name) : header.size) return true;
    }
    return false;
  });
  // 400: the source of the bind does not exist.
  return unless(look, 400);
}

export async function hasData(host: Host, store: string): Promise<boolean> {
  if (!isFolder(store)) return (await findVolume(host, store)) !== undefined;
  if (!host.engine.local || store.startsWith(await uploadsRoot(host))) return (await holdsFiles(host, store)) ?? false;
  return readdir(store).then(
    (names) => names.some((name) => !isPlaceholder(name)),
    // A file, or a database's folder that only its own user may read.
    (error: NodeJS.ErrnoException) => error.code !== 'ENOENT',
  );
}

/** The engine makes a missing volume or folder when a container starts, so one that was mounted and is absent was deleted. */
export async function isLost(host: Host, store: string): Promise<boolean> {
  if (!isFolder(store)) return (await findVolume(host, store)) === undefined;
  if (!host.engine.local || store.startsWith(await uploadsRoot(host)))
    return (await holdsFiles(host, store)) === undefined;
  return stat(store).then(
    () => false,
    (error: NodeJS.ErrnoException) => error.code === 'ENOENT',
  );
}

export async function isEmpty(host: Host, store: string): Promise<boolean> {
  return !isFolder(store) && !(await holdsFiles(host, store));
}

export async function listData(host: Host, held: DataMount[]): Promise<string[]> {
  const external = new Set(held.filter((mount) => mount.external).map(({ store }) => store));
  const [own, working] = await Promise.all([listVolumes(host, held, external), listWorkingCopies(host)]);
  const volumes = [...own, ...working.map(({ name }) => name)];
  const holdsUploads = held.some(({ store }) => store.includes(`/pctl/${host.stack}/`));
  if (!holdsUploads && host.engine.local) return volumes;
  const folder = await stackFolder(host);
  const look = holdsFiles(host, folder).then((holds) => holds !== undefined);
  // A full disk has no room for the helper that looks.
  return (await look.catch(ifDiskFull(async () => holdsUploads))) ? [...volumes, folder] : volumes;
}

export async function deleteData(host: Host, stores: string[]): Promise<void> {
  for (const store of stores) {
    if (isFolder(store)) {
      await removeFolder(host, await uploadsRoot(host), host.stack);
      continue;
    }
    await unless(host.docker.getVolume(store).remove()).catch((error: unknown) => {
      if (statusOf(error) !== 409) throw error;
      throw new PctlError(
        'failed',
        `The volume ${store} is in use by a container that is not the stack's; remove that, and destroy again`,
        { cause: error },
      );
    });
  }
}
