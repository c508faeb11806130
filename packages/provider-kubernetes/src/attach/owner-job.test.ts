import { expect, onTestFinished, test, vi } from 'vitest';
import { Scope } from '../cluster/scope';
import { withOwnerJob } from './owner-job';

test('the deadline stays two minutes ahead while the command runs, through a renewal that fails', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const writes = [];
  const api = {
    put: async (job) => writes.push(job.spec.activeDeadlineSeconds) && job,
    patch: async (_job, { spec }) => writes.push(spec.activeDeadlineSeconds) === 2 && Promise.reject(new Error('cut')),
    delete: async () => writes.push('deleted'),
  };
  const pod = { metadata: { name: 'p' }, spec: {} };
  await withOwnerJob(new Scope(api, { stack: 'shop' }, {}), pod, () => vi.advanceTimersByTimeAsync(50_000));
  await vi.advanceTimersByTimeAsync(50_000);
  expect(writes).toEqual([120, 135, 150, 165, 'deleted']);
});
