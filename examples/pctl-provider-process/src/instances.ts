import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, open, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { DataMount, Env, ExecRequest, Instance, Revision } from '@pctl/core/provider';
import { list, on, read } from './files';

/** Outlasts its command, to write down the exit status. Its `$0` is the instance's name, by which `ps` finds it. */
const WRAPPER = 'trap : TERM; "$@"; echo $? > ../status';
const GRACE_MS = 10_000;

interface Description {
  format: 1;
  service: string;
  revision: string;
  env: Env;
  data: DataMount[];
}

export interface Process extends Instance, Description {
  revision: string;
  folder: string;
}

/** The process group of an instance that runs. A stored process id would lead to a stranger after a reboot. */
async function groups(): Promise<(name: string) => number | undefined> {
  const { stdout } = await promisify(execFile)('ps', ['-Aww', '-o', 'pgid=,args='], { maxBuffer: Infinity });
  const lines = stdout.split('\n');
  return (name) => Number.parseInt(lines.find((line) => line.includes(`${WRAPPER} ${name} `)) ?? '', 10) || undefined;
}

export async function findProcesses(root: string): Promise<Process[]> {
  const names = (await list(join(root, 'instances'))).sort();
  const groupOf = await groups();
  const found = names.map(async (name): Promise<Process[]> => {
    const folder = join(root, 'instances', name);
    const [description, status] = await Promise.all([
      read(join(folder, 'instance.json')),
      read(join(folder, 'status')),
    ]);
    const ended = status === undefined ? 'stopped' : Number(status) === 0 ? 'completed' : 'failed';
    return description ? [{ ...JSON.parse(description), name, folder, state: groupOf(name) ? 'running' : ended }] : [];
  });
  return (await Promise.all(found)).flat();
}

export async function startProcess(root: string, { id, service, data }: Revision, path?: string): Promise<string> {
  const name = `${service.id}-${randomBytes(4).toString('hex')}`;
  const folder = join(root, 'instances', name);
  const cwd = join(folder, 'work');
  await mkdir(cwd, { recursive: true, mode: 0o700 });
  for (const mount of data) {
    const [store, link] = [join(root, 'data', mount.store), join(cwd, mount.path)];
    for (const needed of [store, dirname(link)]) await mkdir(needed, { recursive: true });
    await symlink(store, link);
  }
  // Described before it starts, and in one step, so that a killed run leaves no process that the next cannot find.
  const env = { PATH: path, ...service.env };
  const description: Description = { format: 1, service: service.name, revision: id, env, data };
  await writeFile(join(folder, 'draft'), JSON.stringify(description));
  await rename(join(folder, 'draft'), join(folder, 'instance.json'));

  const log = await open(join(folder, 'log'), 'a');
  const args = ['-c', WRAPPER, name, ...(service.command ?? [])];
  const child = spawn('/bin/sh', args, { cwd, env, detached: true, stdio: ['ignore', log.fd, log.fd] });
  child.unref();
  await once(child, 'spawn').finally(() => log.close());
  return name;
}

export async function removeProcess({ name, folder }: Process): Promise<void> {
  const group = (await groups())(name);
  const signal = async (which: string): Promise<unknown> => group && process.kill(-group, which);
  await signal('SIGTERM').catch(on(['ESRCH'], undefined));
  for (const end = Date.now() + GRACE_MS; Date.now() < end && (await groups())(name); ) await sleep(50);
  await signal('SIGKILL').catch(on(['ESRCH'], undefined));
  await rm(folder, { recursive: true, force: true });
}

/** Runs a command beside an instance: in its folder, with its environment. */
export async function runBeside({ folder, env }: Process, request: Partial<ExecRequest>): Promise<number> {
  const { command = [], stdin, stdout, stderr, signal } = request;
  const stdio = [stdin, stdout, stderr].map((stream) => (stream ? 'pipe' : 'ignore'));
  const child = spawn('/bin/sh', ['-c', 'exec "$@"', 'sh', ...command], {
    cwd: join(folder, 'work'),
    env,
    signal,
    stdio,
  });
  if (child.stdin) stdin?.pipe(child.stdin).on('error', () => undefined);
  if (stdout) child.stdout?.pipe(stdout, { end: false });
  if (stderr) child.stderr?.pipe(stderr, { end: false });
  const [status] = await once(child, 'close');
  return status ?? 1;
}

/** The whole lines that it has printed. */
export async function linesOf({ folder }: Process): Promise<string[]> {
  return ((await read(join(folder, 'log'))) ?? '').split('\n').slice(0, -1);
}
