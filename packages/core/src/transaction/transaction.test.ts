import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { service, world } from '../../test/memory';
import { deploy, destroy, exec, formatError, history, PctlError, plan, restart, rollback, start, status } from '..';
import { unpack } from '../release/packing';

const NAMES = ['db', 'api', 'web', 'cron'];

/** Each service is absent, or has a text and a host, and may depend on the one before it. */
const layouts = fc
  .tuple(
    ...NAMES.map(() =>
      fc.option(fc.record({ text: fc.constantFrom('x', 'y'), host: fc.constantFrom('a', 'b'), needs: fc.boolean() })),
    ),
  )
  .filter((picks) => picks.some(Boolean))
  .map((picks) => ({
    services: Object.fromEntries(
      picks.flatMap((pick, index) =>
        pick
          ? [
              [
                NAMES[index],
                service(pick.text, { dependsOn: pick.needs && picks[index - 1] ? [NAMES[index - 1]] : [] }, pick.host),
              ],
            ]
          : [],
      ),
    ),
    running: picks.flatMap((pick, index) => (pick ? `${NAMES[index]}@${pick.host}=${pick.text}` : [])).sort(),
  }));

test.for(['error', 'interrupt', 'death'])(
  'two targets end on one release, whatever operation meets with: %s',
  { timeout: 120_000 },
  async (kind) => {
    const cases = fc.tuple(layouts, layouts, fc.nat(45), fc.boolean(), fc.constantFrom('on', 'back', 'rollback'));
    const property = fc.asyncProperty(cases, async ([before, after, at, arrives, next]) => {
      const w = world();
      await deploy(w.options(before.services));
      const abort = new AbortController();
      let count = 0;
      w.around = async (_, operation) => {
        const index = count++;
        if (index < at || (index > at && kind !== 'death')) return operation();
        if (kind === 'interrupt') return abort.abort() ?? operation();
        if (index === at && arrives) await operation();
        throw new Error('injected');
      };
      const failure = await deploy(w.options(after.services, { signal: abort.signal })).then(
        () => undefined,
        formatError,
      );
      if (!failure) expect(w.running()).toEqual(after.running);
      else if (kind !== 'death') expect(w.running(), failure).toEqual(before.running);

      w.around = (_, operation) => operation();
      // The lease of a dead process lapses.
      if (kind === 'death') for (const { records } of w.hosts.values()) records.delete('lease');
      const isUnfinished = (await status(w.options(after.services))).unfinished;
      const last = next === 'on' ? after : before;
      if (next === 'rollback' && isUnfinished) await rollback(w.options(after.services));
      else await deploy(w.options(last.services));
      expect(w.running()).toEqual(last.running);
      expect((await plan(w.options(last.services))).changes).toBe(false);
    });
    await fc.assert(property, { seed: 7, numRuns: 80 });
  },
);

test('starts a service when its dependencies are ready, and the others side by side', async () => {
  const w = world();
  await deploy(w.options({ web: service('1', { dependsOn: ['db'] }), db: service('1'), cache: service('1') }));
  expect(w.log).toEqual(['apply db', 'apply cache', 'ready db', 'ready cache', 'apply web', 'ready web']);
});

test('runs a job when it changes or is forced, and never in a revert or a rollback', async () => {
  const w = world();
  const stack = (job: string, web: string, more = {}) =>
    w.options({ job: service(job, { job: true }), web: service(web, { dependsOn: ['job'] }) }, more);
  const runs = () => w.log.filter((line) => line === 'apply job').length;
  await deploy(stack('1', '1'));
  await deploy(stack('1', '2'));
  expect(runs()).toBe(1);
  await deploy(stack('1', '2', { services: ['job'], force: true }));
  await expect(deploy(stack('2', 'broken'))).rejects.toThrow('web broke');
  expect(runs()).toBe(3);
  await deploy(stack('2', '3'));
  await rollback(stack('2', '3'));
  expect(runs()).toBe(4);
});

test('keeps five releases, and a second rollback goes further back', async () => {
  const w = world();
  const options = (text: number) => w.options({ web: service(`${text}`) });
  for (let text = 1; text <= 6; text++) await deploy(options(text));
  await rollback(options(6));
  await rollback(options(6));
  expect(w.running()).toEqual(['web@a=4']);
  expect((await history(options(6))).map(({ number, restores }) => [number, restores])).toEqual([
    [8, 4],
    [7, 5],
    [6, undefined],
    [5, undefined],
    [4, undefined],
  ]);
});

test('takes no lock and writes nothing when there is nothing to do', async () => {
  const w = world();
  await deploy(w.options({ web: service('1') }));
  const seen = new Set();
  w.around = (name, operation) => seen.add(name) && operation();
  expect((await deploy(w.options({ web: service('1') }))).changed).toBe(false);
  expect([...seen].sort()).toEqual(['find@a', 'observe@a', 'read@a']);
});

test('stops without reverting when another run has taken over', async () => {
  const w = world();
  await deploy(w.options({ web: service('1') }));
  w.around = async (name, operation) => {
    const { records } = w.hosts.get('shop a');
    if (name === 'ready@a') records.set('ledger', { ...records.get('ledger'), version: 'theirs' });
    return operation();
  };
  w.log.length = 0;
  await expect(deploy(w.options({ web: service('2') }))).rejects.toMatchObject({ code: 'locked' });
  expect(w.log).toEqual(['apply web', 'ready web']);
});

test('deploys two stacks at once in one process', async () => {
  const w = world();
  const events = { one: [], two: [] };
  await Promise.all(
    Object.entries(events).map(([name, seen]) =>
      deploy(w.options({ web: service(name) }, { name, onEvent: (event) => event.id && seen.push(event.id) })),
    ),
  );
  expect([w.running('one'), w.running('two')]).toEqual([['web@a=one'], ['web@a=two']]);
  expect(events).toEqual({ one: ['one-web'], two: ['two-web'] });
});

test("keeps the state file's other entries and fields, and flags ours on destroy", async () => {
  const w = world();
  const file = join(w.cwd, 'pctl.shop.json');
  const read = () => JSON.parse(readFileSync(file, 'utf8'));
  const theirs = { 'shop-mail': { provider: 'postman', box: 7 }, note: 'anything' };
  writeFileSync(
    file,
    `\uFEFF${JSON.stringify({ ...theirs, 'shop-web': { provider: 'memory', host: 'a', mine: 1 } })}\r\n`,
  );
  await deploy(w.options({ web: service('1'), old: service('1') }));
  await deploy(w.options({ web: service('1') }));
  await destroy(w.options({ web: service('1') }));
  expect(read()).toEqual({
    ...theirs,
    'shop-web': expect.objectContaining({ mine: 1, image: 'app', destroyed: true }),
  });
});

test('asks before giving up on a former target that cannot be reached', async () => {
  const w = world();
  await deploy(w.options({ web: service('1') }));
  const { connect } = w.provider;
  w.provider.connect = (context) =>
    context.address.host === 'a' ? Promise.reject(new Error('no route')) : connect(context);
  const moved = { web: service('1', {}, 'b') };
  expect(await deploy(w.options(moved)).catch(formatError)).toMatch(/no route\n.*--forget-target "a"/);
  await deploy(w.options(moved, { forget: ['a'] }));
  expect((await deploy(w.options(moved))).changed).toBe(false);
  rmSync(join(w.cwd, 'pctl.shop.json'));
  expect((await deploy(w.options(moved))).changed).toBe(false);
});

test('masks values in the logs of a failure, and names only keys in a plan', async () => {
  const w = world();
  await deploy(w.options({ web: service('1') }));
  const env = { TEXT: 'broken', PIN_SECRET: '4711', URL: 'postgres://app:hunter22@db/app' };
  const options = w.options({ web: service('', { env }) });
  expect((await plan(options)).steps[0].reasons).toEqual(['env TEXT changed', 'env PIN_SECRET added', 'env URL added']);
  await expect(deploy(options)).rejects.toMatchObject({ output: ['***', '***', '***'], cause: undefined });
});

test('keeps the order through a service that does not change', async () => {
  const w = world();
  const stack = (text: string) =>
    w.options({
      web: service(text, { dependsOn: ['job'] }),
      job: service('1', { job: true, dependsOn: ['db'] }),
      db: service(text),
    });
  await deploy(stack('1'));
  w.log.length = 0;
  await deploy(stack('2'));
  expect(w.log).toEqual(['apply db', 'ready db', 'apply web', 'ready web']);
});

test('a deploy of one service repairs the others that an unfinished one touched', async () => {
  const w = world();
  const stack = (a: string, b: string, more = {}) =>
    w.options({ a: service(a), b: service(b), ...(a === 'broken' && { added: service('1') }) }, more);
  await deploy(stack('1', '1'));
  await expect(deploy(stack('broken', '1', { rollback: false }))).rejects.toThrow();
  await deploy(stack('broken', '2', { services: ['b'] }));
  expect(w.running()).toEqual(['a@a=1', 'b@a=2']);
});

test('a restart does not take a service with rollback: false back to the old release', async () => {
  const w = world();
  await deploy(w.options({ db: service('1', { rollback: false }) }));
  const next = w.options({ db: service('broken', { rollback: false }) });
  await expect(deploy(next)).rejects.toThrow();
  await expect(restart(next)).rejects.toThrow('"db" is not on the live release');
});

test('looks and rolls back without the variables, or with a mistake in the file', async () => {
  const w = world();
  for (const text of ['1', '2']) await deploy(w.options({ web: service(text) }));
  const broken = w.options({ web: service('${env:PASSWORD}', { command: 'serve ${env:PASSWORD}', ports: ['http'] }) });
  await rollback(broken);
  expect((await status(broken)).services).toMatchObject([{ state: 'running', image: 'app' }]);
  await expect(deploy(broken)).rejects.toThrow('PASSWORD');
  await expect(status(w.options({ web: service('1', {}, '${env:HOST}') }))).rejects.toThrow('provider.options.host');
});

test("masks an earlier release's values when its revert fails, and none of its own words", async () => {
  const w = world();
  const stack = (PASSWORD: string) => w.options({ web: service('', { env: { PASSWORD, MODE: 'release' } }) });
  for (const password of ['older-marker', 'old-marker']) await deploy(stack(password));
  w.around = (name, operation) =>
    name === 'ready@a' ? Promise.reject(new Error('bad login with old-marker')) : operation();
  expect(await deploy(stack('new-marker')).catch(formatError)).toMatch(
    /^bad login with \*\*\*\nCould not revert "web": bad login with \*\*\*\n.*"pctl rollback 1".*\n.*\n.*\(release 2\)$/,
  );
});

test('asks about volumes before a function provider can destroy anything', async () => {
  const w = world();
  const { connect } = w.provider;
  w.provider.connect = async (context) => ({
    ...(await connect(context)),
    volumes: { list: async () => ['data'], hasData: async () => false, delete() {} },
  });
  const fired = [];
  const options = {
    ...w.options({}),
    stack: { name: 'shop', plugin: ['mine'], services: { web: service('1') } },
    modules: { mine: async () => ({ default: (_, { command }) => fired.push(command) }) },
  };
  await deploy(options);
  await expect(destroy({ ...options, volumes: true, confirm: () => false })).rejects.toThrow('Cancelled');
  await destroy({ ...options, volumes: true, confirm: () => fired.push('asked') > 0 });
  expect(fired).toEqual(['deploy', 'asked', 'destroy']);
});

test('a failure before anything is touched says which release is still live', async () => {
  const w = world();
  await deploy(w.options({ web: service('1') }));
  w.around = (name, operation) =>
    name === 'prepare@a' ? Promise.reject(new PctlError('failed', 'The build failed')) : operation();
  await expect(deploy(w.options({ web: service('2') }))).rejects.toMatchObject({
    message: 'The build failed',
    aftermath: ['Release 1 is still live, and was not touched.'],
  });
  expect(w.running()).toEqual(['web@a=1']);
});

test('start leaves alone what runs, whatever its drift, and exec sends a job to run', async () => {
  const w = world();
  const options = w.options({ web: service('1'), worker: service('1'), migrate: service('1', { job: true }) });
  await deploy(options);
  w.hosts.get('shop a').running.delete('worker');
  w.around = async (name, operation) => {
    const result = await operation();
    if (name === 'observe@a') for (const observed of result.services) observed.drift = ['a file is a copy'];
    return result;
  };
  w.log.length = 0;
  await start(options);
  expect(w.log).toEqual(['apply worker', 'ready worker']);
  await expect(exec({ ...options, service: 'migrate', command: ['ls'] })).rejects.toThrow('"pctl run migrate"');
});

test('a release keeps its metadata through a plain deploy and a rollback, and a failure stores none', async () => {
  const w = world();
  const ledger = () => unpack(w.hosts.get('shop a').records.get('ledger').value);
  const kept = () => ledger().releases.map(({ metadata }) => metadata?.key);
  const run = (text: string, key?: string) => deploy(w.options({ web: service(text) }, { metadata: key && { key } }));
  await run('1', 'first');
  await run('2');
  expect(kept()).toEqual(['first', 'first']);
  await run('2', 'second');
  await expect(run('broken', 'third')).rejects.toThrow('broke');
  expect(kept()).toEqual(['first', 'second']);
  await rollback(w.options({ web: service('2') }));
  expect(kept()).toEqual(['first', 'second', 'first']);
  expect(JSON.stringify(await history(w.options({ web: service('2') })))).not.toContain('first');
});

test('a plan gives its reasons as codes with data too', async () => {
  const w = world();
  await deploy(w.options({ web: service('1') }));
  const { steps } = await plan(w.options({ web: service('2', { scale: { replica: 2 } }) }));
  expect(steps[0].coded.reasons).toMatchObject([
    { code: 'plan.replicas', data: { from: { max: 1 }, to: { max: 2 } } },
    { code: 'plan.entry', data: { of: 'env', key: 'TEXT', how: 'changed' } },
  ]);
});
