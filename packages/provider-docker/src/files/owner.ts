import type { FileEntry, Image } from '@pctl/core/provider';
import { inspectImage } from '@pctl/engine';
import type Dockerode from 'dockerode';
import type { Host, Service } from '../base/host';
import { nameOnEngine } from '../images/images';
import type { Owner } from './archive';
import { readFile, statPath, withImage } from './helper';

const isNumber = (text: string): boolean => /^\d+$/.test(text);
const rowsOf = (table: string): string[][] => table.split('\n').map((line) => line.split(':'));

/** Reads `USER[:GROUP]` as the engine does. Undefined for a name that the tables lack. Pure. */
export function resolveUser(spec: string, passwd: string, groups: string): Owner | undefined {
  const [user = '', group = ''] = spec.split(':');
  const account = rowsOf(passwd).find((row) => row[isNumber(user) ? 2 : 0] === (user || 'root'));
  const uid = isNumber(user) ? user : account?.[2];
  const named = isNumber(group) ? group : rowsOf(groups).find(([name]) => name === group)?.[2];
  const gid = group ? named : (account?.[3] ?? '0');
  return uid && gid && isNumber(uid + gid) ? { uid: Number(uid), gid: Number(gid) } : undefined;
}

async function readTable(container: Dockerode.Container, path: string): Promise<string> {
  return (await readFile(container, (await statPath(container, path))?.linkTarget || path)) ?? '';
}

async function lookUp(host: Host, name: string, spec: string): Promise<Owner | undefined> {
  if (/^\d+:\d+$/.test(spec)) return resolveUser(spec, '', '');
  return withImage(host, name, async (container) =>
    resolveUser(spec, await readTable(container, '/etc/passwd'), await readTable(container, '/etc/group')),
  );
}

/** Whom a service runs as. Undefined for root, unless it has given up its right to everyone's files. */
export async function userOf(host: Host, { container }: Service, image: Image): Promise<Owner | undefined> {
  const user = await host.once(`user ${image.id} ${container.user}`, async () => {
    const name = await nameOnEngine(host, image);
    const spec = container.user || (await inspectImage(host.engine, name))?.Config.User;
    return spec ? lookUp(host, name, spec) : { uid: 0, gid: 0 };
  });
  const isConfined = container.capDrop?.some((name) => /^(CAP_)?(ALL|DAC_OVERRIDE)$/i.test(name));
  return user?.uid || isConfined ? user : undefined;
}

/** Whether the owner may read, enter or run something that others may not. */
export function hasPrivate(entries: FileEntry[]): boolean {
  return entries.some(({ type, mode }) => type !== 'link' && ((mode >> 6) & ~mode & 0o5) !== 0);
}
