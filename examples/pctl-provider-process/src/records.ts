import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { RecordStore } from '@pctl/core/provider';
import { list, on, read } from './files';

/** A record is a folder `keys/KEY` with one empty file, named like its version. Its text is `values/VERSION`. */
export function fileRecords(root: string): RecordStore {
  const folderOf = (key: string): string => join(root, 'keys', key);
  const textOf = (version: string): string => join(root, 'values', version);

  /** Only one of several renames can succeed, and that is the compare-and-swap. */
  async function swap(key: string, expected: string | undefined, version: string): Promise<void> {
    if (expected) return rename(join(folderOf(key), expected), join(folderOf(key), version));
    const draft = `${textOf(version)}.new`;
    await mkdir(draft);
    await writeFile(join(draft, version), '');
    await rename(draft, folderOf(key)).finally(() => rm(draft, { recursive: true, force: true }));
  }

  return {
    async read(key) {
      const [version] = await list(folderOf(key));
      if (!version) return undefined;
      const value = await read(textOf(version));
      return value === undefined ? this.read(key) : { value, version };
    },

    async write(key, value, expected) {
      const version = randomUUID();
      for (const part of ['keys', 'values']) await mkdir(join(root, part), { recursive: true, mode: 0o700 });
      await writeFile(textOf(version), value);
      const won = await swap(key, expected, version).then(() => true, on(['ENOENT', 'ENOTEMPTY', 'EEXIST'], false));
      const unused = won ? expected : version;
      if (unused) await rm(textOf(unused), { force: true });
      return won ? version : undefined;
    },

    async remove(key, expected) {
      await rm(join(folderOf(key), expected), { force: true });
      await rm(textOf(expected), { force: true });
    },

    async keys() {
      const keys = await list(join(root, 'keys'));
      const versions = await Promise.all(keys.map((key) => list(folderOf(key))));
      return keys.filter((_, index) => versions[index]?.length);
    },
  };
}
