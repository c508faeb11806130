import { expect, test } from 'vitest';
import { service, world } from '../../test/memory';
import { type DomainAnswer, deploy, formatError, formatEvent, plan, rollback } from '..';

/** A site in front of `api`. It answers with the status that the API runs with, unless `answer` says otherwise. */
function site() {
  const w = world();
  const lines: string[] = [];
  const self = {
    lines,
    paths: [] as string[],
    api: () => Number(/api@a=(\d+)/.exec(w.running().join())?.[1]),
    answer: async (): Promise<DomainAnswer> => ({ status: self.api() }),
    options(status: number, more: object = {}, check?: unknown) {
      const web = service('web', { domain: { host: 'shop.example.com', check }, dependsOn: ['api'] });
      const onEvent = (event) => lines.push(formatEvent(event)?.text ?? '');
      return w.options({ web, api: service(`${status}`) }, { timeoutMs: 1, onEvent, ...more });
    },
  };
  const { connect } = w.provider;
  w.provider.connect = async (context) => ({
    ...(await connect(context)),
    requestDomain(_route, { path }) {
      self.paths.push(path);
      return self.answer();
    },
  });
  return self;
}

test('a deploy of another service that breaks a site is reverted, also after one that was left in place', async () => {
  const s = site();
  await deploy(s.options(200));
  await expect(deploy(s.options(502, { rollback: false }))).rejects.toThrow('https://shop.example.com answers 502');
  expect(await deploy(s.options(502, { services: ['api'] })).catch(formatError)).toContain('Reverted to release 1');
  expect(s.api()).toBe(200);
});

test('a site that was failing can be deployed and rolled back, and is never called live', async () => {
  const s = site();
  await deploy(s.options(200));
  s.answer = async () => ({ status: 503 });
  s.lines.length = 0;
  const failing = ['https://shop.example.com'];
  expect([await deploy(s.options(201)), s.api()]).toMatchObject([{ release: 2, failing }, 201]);
  expect(await deploy(s.options(201))).toMatchObject({ changed: false, failing });
  expect([await rollback(s.options(201)), s.api()]).toMatchObject([{ release: 3, failing }, 200]);
  expect(s.lines.join('\n')).not.toContain('is live');
});

test('an app gets its moment, and Ctrl-C in that wait reverts', async () => {
  const s = site();
  const answers = [502, 200];
  s.answer = async () => ({ status: answers.shift() ?? 200 });
  expect(await deploy(s.options(200, { timeoutMs: undefined }))).not.toHaveProperty('failing');
  const abort = new AbortController();
  s.answer = () => (s.api() === 200 ? Promise.resolve({ status: 200 }) : new Promise(() => abort.abort()));
  await expect(deploy(s.options(201, { signal: abort.signal }))).rejects.toMatchObject({ code: 'interrupted' });
  expect(s.api()).toBe(200);
});

test('what could not be seen, and a certificate that does not come, are told and revert nothing', async () => {
  const s = site();
  s.answer = async () => ({ unseen: 'no way there' });
  await deploy(s.options(200));
  s.answer = async () => ({ status: 200, certificate: { problem: 'Its name points elsewhere' } });
  await deploy(s.options(201));
  expect([s.api(), s.lines.filter((line) => line.startsWith('warning'))]).toEqual([
    201,
    [
      'warning: Could not check that https://shop.example.com answers: no way there',
      'warning: Its name points elsewhere',
    ],
  ]);
});

test('the path to check replaces nothing, and must be one', async () => {
  const s = site();
  await deploy(s.options(200));
  expect((await plan(s.options(200, {}, '/up'))).steps.map(({ action }) => action)).toEqual(['none', 'update']);
  await deploy(s.options(200, {}, '/up'));
  await deploy(s.options(200, {}, false));
  expect(s.paths).toEqual(['/', '/', '/up', '/up']);
  for (const check of ['up', '/a\r\nHost: b', true])
    await expect(plan(s.options(200, {}, check))).rejects.toMatchObject({ code: 'invalid' });
});
