import { memoized, type RecordStore } from '@pctl/core/provider';
import { afterEach, expect, test, vi } from 'vitest';
import type { Host } from '../../base/host';
import { withProxyLock } from './lock';

vi.mock('../../base/records', () => {
  let record: { value: string; version: string } | undefined;
  const store: Partial<RecordStore> = {
    read: async () => record,
    async write(_key, value) {
      record = { value, version: value };
      return value;
    },
    async remove() {
      record = undefined;
    },
  };
  return { volumeRecords: () => store };
});
afterEach(() => vi.useRealTimers());

test('a change takes no further step once its lease has lapsed, as when the machine has slept', async () => {
  const steps: string[] = [];
  const host = { stack: 'shop', once: memoized() } as Host;
  const change = withProxyLock(host, { signal: new AbortController().signal }, async (guard) => {
    await guard(async () => steps.push('first'));
    vi.setSystemTime(Date.now() + 60_000);
    await guard(async () => steps.push('second'));
  });
  await expect(change).rejects.toThrow('Lost the lock on The proxy');
  expect(steps).toEqual(['first']);
});

test("Ctrl-C ends the wait for another stack's turn, and nothing is changed", async () => {
  const hostOf = (stack: string) => ({ stack, once: memoized() }) as Host;
  const interrupt = new AbortController();
  const reason = new Error('interrupted');
  const change = vi.fn(async () => {});
  await withProxyLock(hostOf('shop'), { signal: new AbortController().signal }, async () => {
    const turn = { signal: interrupt.signal, progress: () => interrupt.abort(reason) };
    await expect(withProxyLock(hostOf('blog'), turn, change)).rejects.toBe(reason);
  });
  expect(change).not.toHaveBeenCalled();
});
