import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import * as z from 'zod/mini';
import { PctlError, type Provider, type RecordStore, type Target } from '../src';

export function folder(files: Record<string, string | Buffer> = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'pctl é '));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  return dir;
}

let versions = 0;

export function memoryRecords(stored = new Map<string, { value: string; version: string }>()): RecordStore {
  return {
    read: async (key) => stored.get(key),
    async write(key, value, expected) {
      if (stored.get(key)?.version !== expected) return undefined;
      stored.set(key, { value, version: `${++versions}` });
      return `${versions}`;
    },
    async remove(key, expected) {
      if (stored.get(key)?.version === expected) stored.delete(key);
    },
    keys: async () => [...stored.keys()],
  };
}

/** A service on the `memory` provider. One whose `TEXT` is `broken` never becomes ready. */
export function service(text: string, more: object = {}, host = 'a') {
  return {
    image: 'app',
    scale: { replica: 1 },
    env: { TEXT: text },
    provider: { name: 'memory', options: { host } },
    ...more,
  };
}

/** Targets that exist only in memory, for what core does between them. `around` wraps every operation. */
export function world() {
  const hosts = new Map<
    string,
    { records: Map<string, never>; running: Map<string, { id: string; text: string; job: boolean }> }
  >();
  const self = {
    hosts,
    log: [] as string[],
    /** What each `apply` was given. */
    contexts: [],
    around: (_name: string, operation: () => Promise<unknown>) => operation(),
    /** `service@host=text`, sorted. */
    running: (stack = 'shop') =>
      [...hosts]
        .filter(([key]) => key.startsWith(`${stack} `))
        .flatMap(([key, { running }]) => [...running].map(([name, { text }]) => `${name}@${key.split(' ')[1]}=${text}`))
        .sort(),
  };
  const watched = <Methods extends object>(methods: Methods, host: string): Methods =>
    Object.fromEntries(
      Object.entries(methods).map(([name, method]) => [
        name,
        (...args) => self.around(`${name}@${host}`, () => method(...args)),
      ]),
    ) as Methods;

  const provider: Provider = {
    name: 'memory',
    options: z.object({ host: z.string() }),
    addressKeys: ['host'],
    support: new Proxy({}, { get: () => ({ level: 'honoured' }) }),
    describe: ({ host }) => `${host}`,
    async connect({ stack, address }) {
      const key = `${stack} ${address.host}`;
      if (!hosts.has(key)) hosts.set(key, { records: new Map(), running: new Map() });
      const { records, running } = hosts.get(key);
      const host = String(address.host);
      const image = async ({ service: { image: ref } }) => ({ ref, id: ref });
      const operations: Omit<Target, 'records'> = {
        identity: async () => key,
        observe: async () => ({
          services: [...running].map(([name, { id, text, job }]) => ({
            name,
            instances: [{ name, revision: id, state: text === 'broken' ? 'failed' : job ? 'completed' : 'running' }],
            drift: [],
            data: [],
            claims: [],
            addresses: [],
          })),
        }),
        check: async () => ({ data: [] }),
        prepare: async () => undefined,
        async apply({ id, service: { name, env, job } }, context) {
          self.contexts.push(context);
          self.log.push(`apply ${name}`);
          running.set(name, { id, text: env.TEXT, job });
          async function ready() {
            if (env.TEXT === 'broken') throw new PctlError('failed', `${name} broke`, { output: Object.values(env) });
            self.log.push(`ready ${name}`);
            return job ? 'finished' : 'serving';
          }
          return watched({ ready }, host);
        },
        remove: async (name) => void running.delete(name),
        cleanUp: async () => undefined,
      };
      return {
        ...watched(operations, host),
        records: watched(memoryRecords(records), host),
        images: watched({ find: image, provide: image }, host),
        volumes: watched({ hasData: async () => false, list: async () => [], delete: async () => undefined }, host),
        attach: watched({ logs: async () => undefined, exec: async () => 0 }, host),
      };
    },
  };
  const cwd = folder();
  /** The options of any command. */
  const options = (services: object, more: object = {}) => ({
    cwd,
    env: {},
    providers: [provider],
    stack: { name: 'shop', services },
    ...more,
  });
  return Object.assign(self, { provider, cwd, options });
}
