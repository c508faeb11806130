import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isPlaceholder } from '../plan/mount-guard';

async function holdsFiles(folder: string): Promise<boolean> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.isDirectory() ? await holdsFiles(join(folder, entry.name)) : !isPlaceholder(entry.name)) return true;
  }
  return false;
}

/** Whether a file has bytes, or a folder any file but placeholders. */
export async function hasContents(path: string): Promise<boolean> {
  try {
    const stats = await stat(path);
    return stats.isDirectory() ? await holdsFiles(path) : stats.size > 0;
  } catch (error) {
    // A database's folder is closed to all but its own user.
    return (error as NodeJS.ErrnoException).code !== 'ENOENT';
  }
}
