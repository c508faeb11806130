import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { parseSockets, socketsOf } from './sockets';

test('sees the listening port of a container with thousands of connections', async () => {
  const row = (state: string) => `   0: 00000000:0050 00000000:0000 ${state} ${'0'.repeat(110)}\n`;
  const exec = {
    start: async () => new PassThrough().end(row('0A') + row('01').repeat(5000)),
    inspect: async () => ({ ExitCode: 0 }),
  };
  const docker = {
    getContainer: () => ({ exec: async () => exec }),
    modem: { demuxStream: (stream, output) => stream.pipe(output) },
  };
  const sockets = await socketsOf({ engine: { api: docker } }, { Id: 'id' });
  expect([sockets.length, sockets[0].listening]).toEqual([5001, true]);
});

test("reads the kernel's tables of sockets", () => {
  const [any6, mapped] = ['0'.repeat(32), '0000000000000000FFFF0000'];
  const table = `  sl  local_address rem_address   st tx_queue rx_queue
   0: 0B00007F:9C41 00000000:0000 0A 00000000:00000000
   1: 0200120A:D000 0300120A:0050 01 00000000:00000000
   0: ${any6}:0050 ${any6}:0000 0A 00000000:00000000
   1: ${'0'.repeat(24)}01000000:1538 ${any6}:0000 0A 00000000:00000000
   2: ${mapped}0200120A:0050 ${mapped}0400120A:D001 06 00000000:00000000`;
  expect(parseSockets(table)).toMatchObject([
    { listening: true, loopback: true, port: 40_001 },
    { listening: false, connected: true, peer: '10.18.0.3' },
    { listening: true, loopback: false, port: 80 },
    { listening: true, loopback: true, port: 5432 },
    { listening: false, connected: false, peer: '10.18.0.4' },
  ]);
});
