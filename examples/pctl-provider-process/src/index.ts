import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, realpath, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as pctl from '@pctl/core/provider';
import { execa } from 'execa';
import { lock } from 'proper-lockfile';
import * as z from 'zod/mini';

type Process = pctl.Instance & { service: string; folder: string; status?: number };

/** Outlasts its command, to write down the exit status. Its `$0` is the instance's name, by which `ps` finds it. */
const WRAPPER = 'trap : TERM; "$@" >../log 2>&1; echo $? >../status';
const GRACE_MS = 10_000;
const honoured: pctl.Support = { level: 'honoured' };
const noCommand = { code: 'process.noCommand', message: 'Every service that runs as a process needs a command' };

export default (): pctl.Provider => ({
  name: 'process',
  options: z.object({ home: z.optional(z.string().check(z.refine(isAbsolute, 'Expected an absolute path'))) }),
  addressKeys: ['home'],
  complete: async ({ home }, env, [recorded]) => ({
    home: home ?? recorded?.home ?? join(env.HOME ?? homedir(), '.pctl-process'),
  }),
  support: {
    command: honoured,
    env: honoured,
    replicas: honoured,
    health: honoured,
    job: honoured,
    'mount.own': honoured,
  },
  validate: (services) => ({ refusals: services.every(({ command }) => command?.length) ? [] : [noCommand] }),
  connect: async ({ stack, address, env }) => targetIn(join(String(address.home), stack), env),
});

function targetIn(root: string, env: pctl.Env): pctl.Target {
  const stores = () => list(join(root, 'data'));
  const find = async (...names: string[]) => (await processesIn(root)).filter(({ service }) => names.includes(service));
  return {
    records: recordsIn(join(root, 'records')),
    local: true,
    identity: async () => (await realpath(root).catch(unlessMissing)) ?? root,
    async observe() {
      const byService = pctl.groupBy(await processesIn(root), ({ service }) => service);
      return { services: [...byService].map(([name, instances]) => ({ name, instances })) };
    },
    async check({ service }) {
      const data = service.mounts.map(({ path }) => ({ path, store: encodeURIComponent(service.name + path) }));
      // All processes share this machine's ports, so the old ones always stop first.
      return { data, gap: pctl.stopFirstReason(service, { data, sharedNetwork: true }) };
    },

    async apply(revision, context) {
      const { service } = revision;
      const found = await find(service.name);
      const current = found.filter((each) => each.revision === revision.id && each.state === 'running');
      const kept = context.force || context.restart ? [] : current.slice(0, service.replicas.max);
      await pctl.allEnded(found.filter((each) => !kept.includes(each)).map(stop));
      for (let n = kept.length; n < service.replicas.max; n++) context.started(await start(root, revision, env));
      const look = async () => Promise.all((await find(service.name)).map((each) => reportOn(each, service)));
      return { ready: () => pctl.awaitReadiness(service, context, look) };
    },
    remove: async (service) => void (await pctl.allEnded((await find(service)).map(stop))),
    async teardown() {
      const left = [...(await stores()), ...(await list(join(root, 'records')))];
      if (left.length === 0) await rm(root, { recursive: true, force: true });
    },

    volumes: {
      list: stores,
      hasData: async (store) => (await stores()).includes(store),
      async delete(doomed) {
        for (const store of doomed) await rm(join(root, 'data', store), { recursive: true, force: true });
      },
    },

    attach: {
      async logs({ services, follow, tail = Infinity, signal, onLine }) {
        const shown = new Map<string, number>();
        do {
          for (const { service, name, folder } of await find(...services)) {
            const lines = await linesIn(folder);
            for (const text of lines.slice(shown.get(name) ?? Math.max(0, lines.length - tail)))
              onLine({ service, instance: name, stream: 'stdout', text });
            shown.set(name, lines.length);
          }
        } while (follow && (await sleep(250, true, { signal })));
      },
      async exec(service, request) {
        const running = (await find(service)).find(({ state }) => state === 'running');
        if (!running) throw new pctl.PctlError('failed', `"${service}" is not running`);
        return runBeside(running, request);
      },
    },
  };
}

function recordsIn(folder: string): pctl.RecordStore {
  async function load(key: string): Promise<pctl.StoredRecord | undefined> {
    const text = await read(join(folder, key));
    return text ? JSON.parse(text) : undefined;
  }

  /** The lock makes one step of the comparison and the change. The rename lets no reader see half a record. */
  async function swap(key: string, expected: string | undefined, record?: pctl.StoredRecord) {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const unlock = await lock(folder, { retries: { retries: 12, minTimeout: 10 } });
    try {
      if ((await load(key))?.version !== expected) return undefined;
      if (record) await writeFile(`${folder}.draft`, JSON.stringify(record));
      await (record ? rename(`${folder}.draft`, join(folder, key)) : rm(join(folder, key)));
      return record?.version;
    } finally {
      await unlock();
    }
  }

  return {
    read: load,
    write: (key, value, expected) => swap(key, expected, { value, version: randomUUID() }),
    remove: async (key, expected) => void (await swap(key, expected)),
    keys: () => list(folder),
  };
}

/** An instance is a folder, named `SERVICE@REVISION@RANDOM`. */
async function processesIn(root: string): Promise<Process[]> {
  const found = (await list(join(root, 'instances'))).map(async (name): Promise<Process> => {
    const [service = '', revision] = name.split('@');
    const known = { name, service, revision, folder: join(root, 'instances', name) };
    if (await groupOf(name)) return { ...known, state: 'running' };
    const status = await read(join(known.folder, 'status'));
    if (!status) return { ...known, state: 'stopped' };
    return { ...known, state: Number(status) === 0 ? 'completed' : 'failed', status: Number(status) };
  });
  return Promise.all(found);
}

/** The process group of an instance that runs. A stored process id would lead to a stranger after a reboot. */
async function groupOf(name: string): Promise<number | undefined> {
  const { stdout } = await execa('ps', ['-Aww', '-o', 'pgid=,args='], { lines: true });
  const line = stdout.find((each) => each.includes(`${WRAPPER} ${name}`));
  return line ? Number.parseInt(line, 10) : undefined;
}

/** The folder comes first, so that a killed run leaves no process that the next cannot find. */
async function start(root: string, { id, service, data }: pctl.Revision, { PATH }: pctl.Env): Promise<string> {
  const name = `${service.name}@${id}@${randomUUID()}`;
  const cwd = join(root, 'instances', name, 'work');
  await mkdir(cwd, { recursive: true, mode: 0o700 });
  for (const mount of data) {
    const [store, link] = [join(root, 'data', mount.store), join(cwd, mount.path)];
    for (const folder of [store, dirname(link)]) await mkdir(folder, { recursive: true });
    await symlink(store, link);
  }
  const options = { cwd, env: { PATH, ...service.env }, extendEnv: false, reject: false };
  await writeFile(join(cwd, '../options'), JSON.stringify(options));
  const args = ['-c', WRAPPER, name, ...(service.command ?? [])];
  execa('/bin/sh', args, { ...options, detached: true, stdio: 'ignore' }).unref();
  return name;
}

async function stop({ name, folder }: Process): Promise<void> {
  const group = await groupOf(name);
  if (group) await execa('kill', ['-TERM', '--', `-${group}`], { reject: false });
  for (const end = Date.now() + GRACE_MS; Date.now() < end && (await groupOf(name)); ) await sleep(50);
  if (group) await execa('kill', ['-KILL', '--', `-${group}`], { reject: false });
  await rm(folder, { recursive: true, force: true });
}

/** Runs a command in an instance's working folder, with its environment. */
async function runBeside({ folder }: Process, request: Partial<pctl.ExecRequest>): Promise<number> {
  const { command: [program = '', ...args] = [], stdin, stdout, stderr, signal } = request;
  const options = JSON.parse(await read(join(folder, 'options')));
  const stdio = [stdin, stdout, stderr].map((stream) => (stream ? [stream, 'pipe'] : 'ignore'));
  return (await execa(program, args, { ...options, stdio, buffer: false, cancelSignal: signal })).exitCode ?? 1;
}

async function reportOn(found: Process, { health }: pctl.Service): Promise<pctl.InstanceReport> {
  const output = async () => (await linesIn(found.folder)).slice(-20);
  if (found.state !== 'running') return { state: 'exited', lastExit: { status: found.status ?? 1 }, output };
  const { command: check, timeoutMs = 30_000 } = health || {};
  if (!check) return { state: 'running', output };
  const command = typeof check === 'string' ? ['sh', '-c', check] : check;
  const status = await runBeside(found, { command, signal: AbortSignal.timeout(timeoutMs) });
  return { state: 'running', health: status === 0 ? 'healthy' : 'failing', output };
}

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

const list = async (folder: string) => (await readdir(folder).catch(unlessMissing)) ?? [];
const read = async (file: string) => (await readFile(file, 'utf8').catch(unlessMissing)) ?? '';
const linesIn = async (folder: string) => (await read(join(folder, 'log'))).split('\n').slice(0, -1);
