import { afterEach, expect, test, vi } from 'vitest';
import { folder, service, world } from '../../test/memory';
import { deploy, formatError, PctlError, status } from '../index';
import { LEASE_KEY } from '../release/lease';

vi.mock('node:timers/promises', async (original) => ({
  ...(await original()),
  setTimeout: (ms, _value, { signal } = { signal: undefined }) =>
    new Promise((resolve, reject) => {
      setTimeout(resolve, ms);
      if (signal) signal.onabort = () => reject(signal.reason);
    }),
}));
afterEach(() => void vi.useRealTimers());

/** Starts an update whose target goes away at the first operation for which `leavesAt` holds, after carrying it out. */
async function leftAt(leavesAt: (operation: string, log: string[]) => boolean = (name) => name === 'apply@a') {
  const w = world();
  await deploy(w.options({ db: service('one') }));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'] });
  const target = { isAway: false, hasLeft: false, notes: [] as string[] };
  const ctrlC = new AbortController();
  w.log.length = 0;
  w.around = async (name, operation) => {
    const away = new PctlError('unreachable', 'No answer');
    if (target.isAway) throw away;
    const result = await operation();
    if (target.hasLeft || !leavesAt(name, w.log)) return result;
    Object.assign(target, { isAway: true, hasLeft: true });
    throw away;
  };
  const onEvent = (event) => event.type === 'note' && target.notes.push(event.message);
  let outcome: string;
  deploy(w.options({ db: service('two') }, { signal: ctrlC.signal, onEvent })).then(
    ({ release }) => (outcome = `Release ${release}`),
    (error) => (outcome = formatError(error)),
  );
  await vi.waitUntil(() => target.notes.length > 0, { timeout: 20_000, interval: 5 });
  const ended = () => vi.waitUntil(() => outcome, { timeout: 20_000, interval: 5 });
  return { w, target, ctrlC, ended };
}

test('a revert waits for a target that is away for longer than its lease lasts', async () => {
  const { w, target, ended } = await leftAt();
  await vi.advanceTimersByTimeAsync(90_000);
  target.isAway = false;
  await vi.advanceTimersByTimeAsync(6000);
  expect(await ended()).toContain('Reverted to release 1');
  expect(target.notes).toEqual(['Waiting up to 2 min for the target to come back: No answer']);
  expect(w.running()).toEqual(['db@a=one']);
  expect(w.hosts.get('shop a').records.has(LEASE_KEY)).toBe(false);
  expect((await status(w.options({ db: service('one') }))).unfinished).toBe(false);
});

test('it changes nothing if another run has had the lock meanwhile', async () => {
  const { w, target, ended } = await leftAt();
  await vi.advanceTimersByTimeAsync(90_000);
  w.hosts.get('shop a').records.delete(LEASE_KEY);
  target.isAway = false;
  await vi.advanceTimersByTimeAsync(6000);
  expect(await ended()).toMatch(/Could not revert: .*another run has taken it/);
  expect(w.running()).toEqual(['db@a=two']);
});

test('it gives up after two minutes', async () => {
  const { ended } = await leftAt();
  await vi.advanceTimersByTimeAsync(127_000);
  expect(await ended()).toMatch(/did not come back within 2 min.*The next deploy or rollback will repair/s);
});

test('Ctrl-C ends the wait', async () => {
  const { ctrlC, ended } = await leftAt();
  ctrlC.abort();
  expect(await ended()).toContain('Could not revert: No answer');
});

test('a commit that arrived just before the target left counts', async () => {
  const { w, target, ended } = await leftAt((name, log) => name === 'write@a' && log.includes('ready db'));
  await vi.advanceTimersByTimeAsync(60_000);
  target.isAway = false;
  await vi.advanceTimersByTimeAsync(6000);
  expect([await ended(), w.running()]).toEqual(['Release 2', ['db@a=two']]);
});

test('a revert that failed on a target that was shutting down is done again', async () => {
  const w = world();
  await deploy(w.options({ db: service('one') }));
  let [applies, boot] = [0, 1];
  w.around = async (name, operation) => {
    if (name === 'identity@a') return `boot ${boot}`;
    if (name !== 'apply@a' || ++applies !== 2) return operation();
    boot++;
    throw new PctlError('failed', 'database not open');
  };
  const error = await deploy(w.options({ db: service('broken') })).catch(formatError);
  expect(error).toContain('Reverted to release 1');
  expect(w.running()).toEqual(['db@a=one']);
});

test.each([
  ['plugin', 'export default () => globalThis.hang();', 'text'],
  [
    'resolver',
    'export default class { constructor() { return function slow() { return globalThis.hang(); }; } }',
    '${slow:key}',
  ],
])('Ctrl-C ends the wait for a %s that never returns', async (kind, code, text) => {
  const ctrlC = new AbortController();
  vi.stubGlobal('hang', () => new Promise(() => ctrlC.abort()));
  const stack = { name: 'shop', services: { db: service(text) }, [kind]: ['./hang.mjs'] };
  const cwd = folder({ 'hang.mjs': code, 'pctl.yaml': JSON.stringify(stack) });
  const running = deploy({ cwd, env: {}, providers: [world().provider], signal: ctrlC.signal });
  await expect(running.finally(vi.unstubAllGlobals)).rejects.toMatchObject({ code: 'interrupted' });
});
