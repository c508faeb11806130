import { accessSync, constants, mkdtempSync, statSync } from 'node:fs';
import { userInfo } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import type { Env, Environment } from './types';

export const onWindows = process.platform === 'win32';

export function homeOf(env: Env): string {
  return (onWindows ? env.USERPROFILE : env.HOME) || userInfo().homedir;
}

export function tempOf(env: Env): string {
  return onWindows ? (env.TEMP ?? homeOf(env)) : env.TMPDIR || '/tmp';
}

/** A new folder that only this user can enter, with a path short and plain enough to hold a Unix socket. */
export function privateFolder(env: Env): string {
  const temp = tempOf(env);
  return mkdtempSync(join(onWindows || /^\/[\w./-]{1,60}$/.test(temp) ? temp : '/tmp', 'pctl-'));
}

export function findProgram(name: string, { env, cwd }: Environment): string | undefined {
  const folders = (env.PATH ?? env.Path ?? '/usr/local/bin:/usr/bin:/bin').split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(cwd, folder, onWindows ? `${name}.exe` : name)).find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
