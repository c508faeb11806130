import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { execIn } from './exec';

test.for(['its output', 'its status'])('a signal ends the wait when the engine never ends %s', async (what) => {
  const stream = what === 'its output' ? new PassThrough() : new PassThrough().end();
  const exec = { start: async () => stream, inspect: async () => ({ Running: false, ExitCode: null }) };
  const docker = { getContainer: () => ({ exec: async () => exec }), modem: { demuxStream: () => stream.resume() } };
  await expect(execIn({ api: docker }, 'id', ['cat'], { signal: AbortSignal.timeout(50) })).rejects.toThrow(/abort/);
});
