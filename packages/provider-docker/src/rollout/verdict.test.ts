import { expect, test } from 'vitest';
import { parseSockets } from '../containers/sockets';
import { hasStarted, judge } from './verdict';

const CHECK = { hasCheck: true };
const PORT = { ports: [80], hasPorts: true };
const EXITED = { state: 'exited' };
const SERVED = { ...PORT, served: [80] };
const IMAGE = { exposed: [5432], runsImage: true };
const RUNNING = {
  state: 'running',
  exitCode: 0,
  restarts: 0,
  upMs: 0,
  healthyMs: 0,
  startedMs: 0,
  listening: [],
  loopback: [],
  narrow: [],
};

test.for([
  ['a check passes and a port listens', CHECK, { passed: true, listening: [5432] }, 'serving'],
  ['a check passes before any port listens', CHECK, { passed: true }, 'waiting'],
  [
    'it is healthy while its declared port is silent',
    { ...CHECK, ...PORT },
    { health: 'healthy', healthyMs: 29_000 },
    'waiting',
  ],
  [
    "it is healthy while the image's port is silent",
    { ...CHECK, exposed: [5432] },
    { health: 'healthy', healthyMs: 9000 },
    'waiting',
  ],
  ['it is healthy and has no port at all', CHECK, { health: 'healthy' }, 'serving'],
  [
    'it is healthy and its sockets cannot be seen',
    { ...CHECK, ...PORT },
    { health: 'healthy', listening: undefined },
    'serving, with a warning',
  ],
  ['it is unhealthy', CHECK, { health: 'unhealthy', listening: [80] }, 'failed'],
  ['its port listens', PORT, { listening: [80] }, 'serving'],
  ['only another port listens', PORT, { listening: [9000], upMs: 29_000 }, 'waiting'],
  ['its port stays silent', PORT, { upMs: 30_000 }, 'serving, with a warning'],
  ['it has no port and has just started', {}, { upMs: 1900 }, 'waiting'],
  ['it has no port and has stayed up', {}, { upMs: 2000 }, 'serving'],
  ['it restarts a second time', {}, { state: 'restarting', restarts: 2 }, 'waiting'],
  ['it restarts a third time', PORT, { restarts: 3, listening: [80] }, 'failed'],
  ['it has a domain, and no port listens yet', { routes: [undefined] }, { upMs: 300_000 }, 'waiting'],
  ['it has a domain, and one port listens', { routes: [undefined] }, { listening: [3000] }, 'serving'],
  [
    'it has a domain, and two ports listen',
    { routes: [undefined] },
    { listening: [3000, 9229], upMs: 31_000 },
    'failed',
  ],
  [
    "only a port other than its domain's listens",
    { ports: [3000], routes: [8000] },
    { listening: [3000], upMs: 300_000 },
    'waiting',
  ],
  [
    "it has a domain, and its image's port has yet to listen",
    { exposed: [3000], routes: [undefined] },
    { listening: [9229], upMs: 5000 },
    'waiting',
  ],
  [
    "it has a domain, and its image's port is outdated",
    { exposed: [80], routes: [undefined] },
    { listening: [8080], upMs: 11_000 },
    'serving',
  ],
  [
    'it has a domain, and is healthy with no port',
    { ...CHECK, routes: [undefined] },
    { health: 'healthy', healthyMs: 300_000 },
    'waiting',
  ],
  ['its port served before, and it is slow to start', SERVED, { upMs: 300_000 }, 'waiting'],
  [
    'its port served before, and it has just opened another',
    SERVED,
    { listening: [8080], startedMs: 29_000 },
    'waiting',
  ],
  ['its port served before, and it stays on another', SERVED, { listening: [8080], startedMs: 30_000 }, 'failed'],
  ['its port served before, and is now on loopback', SERVED, { loopback: [80], startedMs: 30_000 }, 'failed'],
  [
    'its port served before, and it is healthy without it',
    { ...SERVED, ...CHECK },
    { health: 'healthy', healthyMs: 30_000 },
    'failed',
  ],
  [
    'one of two ports that served is lost',
    { ports: [80, 443], served: [80, 443] },
    { listening: [80], startedMs: 30_000 },
    'failed',
  ],
  ['the silent one of two ports never served', { ports: [80, 9229], served: [80] }, { listening: [80] }, 'serving'],
  [
    'the file gives a new port, which is silent',
    { ports: [81], served: [80] },
    { listening: [80], startedMs: 30_000 },
    'failed',
  ],
  ['the file gives a new port, which listens', { ports: [81], served: [80] }, { listening: [81] }, 'serving'],
  [
    'it has a domain, and binds one of its addresses',
    { ...PORT, routes: [undefined] },
    { listening: [80], narrow: [80] },
    'failed',
  ],
  ['it has no domain, and binds one of its addresses', PORT, { listening: [80], narrow: [80] }, 'serving'],
  ['it runs an image whose port has yet to listen', IMAGE, { upMs: 9000 }, 'waiting'],
  ['it runs a command of its own in such an image', { ...IMAGE, runsImage: false }, { upMs: 2000 }, 'serving'],
  ['such a command has a new volume', { ...IMAGE, runsImage: false, setUp: 'other' }, { upMs: 29_000 }, 'waiting'],
  ['a database takes long to set itself up', { ...IMAGE, setUp: 'database' }, { upMs: 300_000 }, 'waiting'],
  [
    'it passes its check meanwhile',
    { ...IMAGE, ...CHECK, setUp: 'database' },
    { health: 'healthy', healthyMs: 300_000 },
    'waiting',
  ],
  [
    'only the image names its port, and it has moved',
    { served: [3000], imagePorts: [3000] },
    { listening: [8080], startedMs: 30_000 },
    'failed',
  ],
  ['nothing names its port, and it has moved', { served: [3000] }, { listening: [8080] }, 'serving'],
  [
    'nothing names its port, and it is now on loopback',
    { served: [3000] },
    { loopback: [3000], startedMs: 30_000 },
    'failed',
  ],
  [
    'a database fails its check during its set-up',
    { ...IMAGE, ...CHECK, setUp: 'database' },
    { health: 'unhealthy', upMs: 90_000 },
    'waiting',
  ],
  [
    'it goes on failing it afterwards',
    { ...IMAGE, ...CHECK, setUp: 'database' },
    { health: 'unhealthy', listening: [5432], startedMs: 40_000 },
    'failed',
  ],
  ['a job listens', { job: true }, { listening: [80], upMs: 60_000 }, 'waiting'],
  ['a job exits 0', { job: true }, EXITED, 'finished'],
  ['a job exits 1', { job: true }, { ...EXITED, exitCode: 1 }, 'failed'],
  ['it exits 0, undeclared', {}, EXITED, 'finished, with a warning'],
  ['it exits 0 and has a port', PORT, EXITED, 'failed'],
  ['it exits 0 in place of one that ran', { replacing: true }, EXITED, 'failed'],
])('when %s', ([, expected, sight, result]) => {
  const { is, warning } = judge(
    { ports: [], exposed: [], routes: [], served: [], incidental: [], imagePorts: [], ...expected },
    { ...RUNNING, ...sight },
  );
  expect(warning ? `${is}, with a warning` : is).toBe(result);
});

test('a port that the version before had open too does not show that the start is over', () => {
  const expected = { ports: [80], routes: [], incidental: [9010] };
  expect(hasStarted(expected, { listening: [9010], loopback: [40_001] })).toBe(false);
  expect(hasStarted(expected, { listening: [9010, 8080], loopback: [] })).toBe(true);
  expect(hasStarted(expected, { listening: [], loopback: [80] })).toBe(true);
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
