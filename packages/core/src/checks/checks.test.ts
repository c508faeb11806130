import { randomBytes } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { service, world } from '../../test/memory';
import { deploy, destroy, formatError, history, plan, rollback, status, stop } from '..';

/** Gives the memory provider a store for each volume, which exists from its service's first `apply`. */
function worldWithStores(more: object = {}) {
  const w = world();
  const stores = new Set<string>();
  const { connect } = w.provider;
  w.provider.connect = async (context) => {
    const target = await connect(context);
    const here = (store: string) => `${store}@${context.address.host}`;
    return {
      ...target,
      check: async ({ service }) => ({ data: service.mounts.map(({ path }) => ({ path, store: service.name })) }),
      async apply(revision, applying) {
        for (const { store } of revision.data) stores.add(here(store));
        return target.apply(revision, applying);
      },
      volumes: {
        hasData: async (store) => stores.has(here(store)),
        isLost: async (store) => !stores.has(here(store)),
        list: async () => [...stores],
        delete: async (names) => void names.map((name) => stores.delete(name)),
      },
      stop: async (name) => target.remove(name, undefined),
      ...more,
    };
  };
  return Object.assign(w, { stores });
}

const db = (text = '1', more: object = {}) => service(text, { volumes: [{ path: '/data' }], ...more });

test.for([
  ['nobody can be asked', {}, true],
  ['CI is set', { env: { CI: 'true' } }, false],
  ['CI is set to false', { env: { CI: 'false' } }, true],
  ['CI is set, and it is allowed', { env: { CI: '1' }, allowNew: true }, true],
  ['the user agrees', { confirmNew: () => true }, true],
  ['the user does not', { confirmNew: () => false }, false],
])('a stack with data on a target that has no record of it, when %s', async ([, options, goesOn]) => {
  const w = worldWithStores();
  const said = [];
  const onEvent = (event) => event.type === 'note' && said.push(event.message);
  await deploy(w.options({ db: db() }, { ...options, onEvent })).catch((error) => said.push(formatError(error)));
  expect(w.running()).toEqual(goesOn ? ['db@a=1'] : []);
  expect(said.join()).toContain('a has no record of stack "shop", so its volumes start empty there: db');
});

test('asks nothing of a stack with no data, on this machine, or on a target that knows the stack', async () => {
  const strict = { env: { CI: 'true' }, confirmNew: () => false };
  const [w, local] = [worldWithStores(), worldWithStores({ local: true })];
  await deploy(local.options({ db: db() }, strict));
  await deploy(w.options({ web: service('1') }, strict));
  await deploy(w.options({ web: service('1'), db: db() }, strict));
  expect([local.running(), w.running()]).toEqual([['db@a=1'], ['db@a=1', 'web@a=1']]);
});

test('a volume that is lost after a destroy is refused, and one that was never made is not', async () => {
  const w = worldWithStores();
  await deploy(w.options({ db: db(), idle: db('1', { scale: { replica: 0 } }) }));
  w.stores.delete('idle@a');
  await deploy(w.options({ db: db(), idle: db() }));
  await destroy(w.options({ db: db() }));
  w.stores.delete('db@a');
  await expect(deploy(w.options({ db: db() }))).rejects.toThrow('"db", which held its data, is gone from a');
});

test('destroy --volumes asks about, and deletes, what a deploy made while it waited for the lock', async () => {
  const w = worldWithStores();
  await deploy(w.options({ db: db() }));
  const asked = [];
  async function confirm(volumes) {
    asked.push(volumes.map(({ name }) => name));
    if (asked.length === 1) await deploy(w.options({ db: db(), cache: db() }));
    return true;
  }
  await destroy(w.options({ db: db() }, { volumes: true, confirm }));
  expect(asked).toEqual([['db@a'], ['db@a', 'cache@a']]);
  expect([...w.stores]).toEqual([]);
});

const bulky = (bytes: number) => ({ web: service('1', { env: { BULK: randomBytes(bytes).toString('base64') } }) });

test('a release that is too large to record is refused before anything is prepared', async () => {
  const w = world();
  await deploy(w.options({ web: service('1') }));
  const called = new Set();
  w.around = (name, operation) => called.add(name) && operation();
  expect((await plan(w.options(bulky(700_000)))).refusals).toHaveLength(1);
  await expect(deploy(w.options(bulky(700_000)))).rejects.toMatchObject({ code: 'refused', aftermath: [] });
  expect([called.has('prepare@a'), called.has('apply@a')]).toEqual([false, false]);
});

test('old releases make way for large ones', async () => {
  const w = world();
  for (let count = 0; count < 4; count++) await deploy(w.options(bulky(250_000)));
  expect((await history(w.options({ web: service('1') }))).map(({ number }) => number)).toEqual([4, 3]);
});

test('history lists failed deploys among the releases, and the clean-up spares the last one', async () => {
  const cleanUp = vi.fn();
  const w = worldWithStores({ cleanUp });
  const stack = (image: string, text: string) =>
    w.options({ job: service('1', { image, job: true }), web: service(text, { dependsOn: ['job'] }) });
  await deploy(stack('v1', '1'));
  for (const image of ['v2', 'v3']) await expect(deploy(stack(image, 'broken'))).rejects.toThrow();
  await deploy(stack('v4', '2'));
  const failed = { failed: true, error: 'web broke', ran: ['job'] };
  expect(await history({ ...stack('v4', '2'), failed: true })).toMatchObject([
    { number: 2 },
    failed,
    failed,
    { number: 1 },
  ]);
  const kept = cleanUp.mock.lastCall[0].kept.filter(({ service }) => service.job).map(({ image }) => image.ref);
  expect(kept.sort()).toEqual(['v1', 'v3', 'v4']);
});

test('history marks a release that cannot come back, and a rollback to it touches nothing', async () => {
  const w = worldWithStores({
    revisions: {
      obstacleTo: async ({ image }) =>
        image.ref === 'v1' ? { code: 'memory.gone', message: 'v1 is gone' } : undefined,
      refetch() {},
    },
  });
  const stack = (image: string) => w.options({ web: service(image, { image }) });
  for (const image of ['v1', 'v2']) await deploy(stack(image));
  expect((await history(stack('v2'))).map(({ obstacles }) => obstacles)).toEqual([
    undefined,
    ['services.web: v1 is gone'],
  ]);
  await expect(rollback(stack('v2'))).rejects.toMatchObject({ code: 'refused' });
  expect(w.running()).toEqual(['web@a=v2']);
});

test('a revert starts what the deploy did not touch, and a restart of the target took down', async () => {
  const w = world();
  const stack = (text: string) => w.options({ db: service('1'), web: service(text) });
  await deploy(stack('1'));
  w.around = (name, operation) => {
    if (name === 'apply@a' && w.running().includes('web@a=1')) w.hosts.get('shop a').running.clear();
    return operation();
  };
  await expect(deploy(stack('broken'))).rejects.toThrow('web broke');
  expect(w.running()).toEqual(['db@a=1', 'web@a=1']);
});

test('status says that pctl stopped a service, until it has run again', async () => {
  const w = worldWithStores();
  const options = w.options({ web: service('1') });
  const drift = async () => (await status(options)).services[0].drift;
  await deploy(options);
  await stop(options);
  expect(await drift()).toEqual(['stopped with pctl']);
  await deploy(options);
  w.hosts.get('shop a').running.clear();
  expect(await drift()).toEqual(['removed by hand']);
});

test('the repair of a killed deploy does not make a lost volume anew', async () => {
  const w = worldWithStores();
  await deploy(w.options({ db: db('1') }));
  let isGone = false;
  w.around = (name, operation) => {
    if (isGone) return Promise.reject(new Error('killed'));
    isGone = name === 'apply@a';
    return operation();
  };
  await expect(deploy(w.options({ db: db('2') }))).rejects.toThrow('killed');
  w.around = (_, operation) => operation();
  w.hosts.get('shop a').records.delete('lease');
  w.hosts.get('shop a').running.clear();
  w.stores.clear();
  for (const _ of [1, 2])
    await expect(deploy(w.options({ db: db('2') }))).rejects.toThrow('which held its data, is gone');
  expect([w.running(), [...w.stores]]).toEqual([[], []]);
});

test.for([
  ['is up and has just crashed', { state: 'running', restarts: 4, crashedAgoMs: 0 }, 60_000],
  ['is between two restarts', { state: 'restarting', restarts: 4 }, 60_000],
  ['was left restarting by a failed deploy', { state: 'restarting', revision: 'failed' }, 0],
  ['crashed long ago', { state: 'running', restarts: 4, crashedAgoMs: 60_000 }, undefined],
])('a deploy, when a service %s', async ([, instance, steadyMs]) => {
  const w = worldWithStores();
  await deploy(w.options({ web: service('1') }));
  w.contexts.length = 0;
  w.around = async (name, operation) => {
    const result = await operation();
    if (name === 'observe@a') Object.assign(result.services[0].instances[0], instance);
    return result;
  };
  await deploy(w.options({ web: service('1') }));
  expect(w.contexts.at(-1)?.steadyMs).toBe(steadyMs);
});

test('metadata that is too large to record is refused before anything is touched', async () => {
  const w = world();
  await deploy(w.options({ web: service('1') }));
  const metadata = { noise: randomBytes(900_000).toString('base64') };
  await expect(deploy(w.options({ web: service('2') }, { metadata }))).rejects.toThrow('too large to record');
  expect(w.log.filter((entry) => entry === 'apply web')).toHaveLength(1);
});

test('a provider with only the required members deploys by image name, and builds nothing', async () => {
  const w = world();
  const { connect } = w.provider;
  w.provider.connect = async (context) => {
    const { records, observe, apply, remove } = await connect(context);
    return { records, observe, apply, remove };
  };
  await deploy(w.options({ web: service('1') }));
  expect((await deploy(w.options({ web: service('1', { image: 'next' }) }))).changed).toBe(true);
  const built = service('1', { build: { dockerfileInline: 'FROM scratch' } });
  await expect(deploy(w.options({ web: built }))).rejects.toThrow('cannot build');
  await destroy(w.options({ web: service('1') }));
  expect(w.running()).toEqual([]);
});
