import { realpath, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { allEnded, type ConnectContext, groupBy, PctlError, type Target } from '@pctl/core/provider';
import { list, on } from './files';
import { findProcesses, linesOf, type Process, removeProcess, runBeside, startProcess } from './instances';
import { waitUntilReady } from './ready';
import { fileRecords } from './records';

/** Every service runs this machine's programs, whatever its `image` says. */
const MACHINE = { ref: 'this machine', id: 'machine' };

export async function connect({ stack, address, env }: ConnectContext): Promise<Target> {
  const root = join(String(address.home), stack);
  const records = fileRecords(root);
  const stores = (): Promise<string[]> => list(join(root, 'data'));
  const processesOf = async (...services: string[]): Promise<Process[]> =>
    (await findProcesses(root)).filter(({ service }) => services.includes(service));

  return {
    records,
    local: true,
    identity: () => realpath(root).catch(on(['ENOENT'], root)),

    async observe() {
      const groups = groupBy(await findProcesses(root), ({ service }) => service);
      const services = [...groups].map(([name, found]) => ({
        name,
        instances: found.map(({ name, revision, state }) => ({ name, revision, state })),
        data: found[0]?.data ?? [],
        drift: [],
        claims: [],
        addresses: [],
      }));
      return { services };
    },

    images: { find: async () => MACHINE, provide: async () => MACHINE },

    async check({ service }) {
      const volumes = service.mounts.filter(({ type }) => type === 'own');
      return {
        gap: 'the old process stops first',
        data: volumes.map(({ path }) => ({ path, store: encodeURIComponent(service.name + path) })),
      };
    },

    async apply(revision, context) {
      const { force, restart, started } = context;
      const { name, replicas } = revision.service;
      const found = await processesOf(name);
      const current = found.filter((each) => each.revision === revision.id && each.state === 'running');
      const kept = force || restart ? [] : current.slice(0, replicas.max);
      await allEnded(found.filter((each) => !kept.includes(each)).map(removeProcess));
      for (let count = kept.length; count < replicas.max; count++)
        started(await startProcess(root, revision, env.PATH));
      return { ready: () => waitUntilReady(revision.service, () => processesOf(name), context) };
    },

    async remove(service) {
      await allEnded((await processesOf(service)).map(removeProcess));
    },

    volumes: {
      hasData: async (store) => (await stores()).includes(store),
      list: stores,

      async delete(doomed) {
        for (const store of doomed) await rm(join(root, 'data', store), { recursive: true, force: true });
      },
    },

    async teardown() {
      const isEmpty = (await stores()).length + (await records.keys()).length === 0;
      if (isEmpty) await rm(root, { recursive: true, force: true });
    },

    attach: {
      async logs({ services, follow, tail = Infinity, signal, onLine }) {
        const shown = new Map<string, number>();
        do {
          for (const found of await processesOf(...services)) {
            const lines = await linesOf(found);
            for (const text of lines.slice(shown.get(found.name) ?? Math.max(0, lines.length - tail)))
              onLine({ service: found.service, instance: found.name, stream: 'stdout', text });
            shown.set(found.name, lines.length);
          }
        } while (follow && (await sleep(250, true, { signal })));
      },

      async exec(service, request) {
        const running = (await processesOf(service)).find(({ state }) => state === 'running');
        if (!running) throw new PctlError('failed', `"${service}" is not running`);
        return runBeside(running, request);
      },
    },
  };
}
