import type { Image, LocalContents, Work } from '@pctl/core/provider';
import type { DesiredService, Host } from '../base/host';
import { ChangedError } from './archive';
import { type ProjectMount, storeCopy } from './copies';
import { isUploaded, projectMounts } from './mounted';
import { hasPrivate, userOf } from './owner';
import { seedUpload } from './seed';
import { readyUploads } from './uploads';

async function upload(
  host: Host,
  desired: DesiredService,
  image: Image,
  mount: ProjectMount,
  work: Work,
): Promise<void> {
  const contents = desired.contents[mount.source] as LocalContents;
  const needsOwner = !mount.readOnly || hasPrivate(contents.entries);
  const owner = needsOwner ? await userOf(host, desired.service, image) : undefined;
  if (contents.entries.length > 0) await storeCopy(host, desired, mount, contents.writable ? undefined : owner, work);
  if (contents.writable) await seedUpload(host, { mount, contents, owner }, work);
}

/** On this machine a copy serves only reverts and rollbacks, which never put back a folder that holds data. */
async function keepCopy(
  host: Host,
  desired: DesiredService,
  image: Image,
  mount: ProjectMount,
  work: Work,
): Promise<void> {
  const { entries, writable, holdsData, kind, tracked } = desired.contents[mount.source] as LocalContents;
  if (entries.length === 0 || (writable && holdsData) || desired.service.options.copies === false) return;
  // Docker Desktop lets any user of a container at your own files, but not at a copy that has their owner.
  const reader = !writable && hasPrivate(entries) ? await userOf(host, desired.service, image) : undefined;
  await storeCopy(host, desired, mount, reader, work).catch((error: unknown) => {
    // An app that keeps writing to its file must not stop every deploy.
    const mayBeWritten = !mount.readOnly && kind === 'file' && !tracked;
    if (!(error instanceof ChangedError && mayBeWritten)) throw error;
  });
}

/** Leaves on the engine all that `placeFiles` and `syncUploads` may need, now or in a rollback. */
export async function prepareFiles(host: Host, desired: DesiredService, image: Image, work: Work): Promise<void> {
  for (const mount of projectMounts(desired.service)) {
    if (isUploaded(host, desired.service)) await upload(host, desired, image, mount, work);
    else await keepCopy(host, desired, image, mount, work);
  }
  await readyUploads(host, { ...desired, image }, work);
}
