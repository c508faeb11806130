import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { AWAIT_PORTS, SOCKETS } from '../manifests/port-scripts';
import { readSockets } from '../pods/sockets';
import { gateOf, startedWith } from './gate';

test('a port is open if any of its sockets is beyond loopback', () => {
  const shy = ['0100007F', '0B00007F', `${'0'.repeat(24)}01000000`, `${'0'.repeat(16)}FFFF00000100007F`];
  const wide = ['00000000', '7F00F40A', '0'.repeat(32), `${'0'.repeat(16)}FFFF00000500F40A`];
  const socket = fc.tuple(fc.constantFrom(...shy, ...wide), fc.constantFrom(1, 80, 443, 65_535));
  fc.assert(
    fc.property(fc.array(socket), (sockets) => {
      const text = sockets.map(([at, port]) => `${at}:${port.toString(16).toUpperCase().padStart(4, '0')}\n`).join('');
      const { open, loopback } = readSockets(text);
      expect(new Set(open)).toEqual(new Set(sockets.flatMap(([at, port]) => (wide.includes(at) ? port : []))));
      expect([...open, ...loopback].sort()).toEqual([...new Set(sockets.map(([, port]) => port))].sort());
    }),
    { seed: 12 },
  );
});

test.runIf(process.platform === 'linux')(
  'the scripts tell a port on loopback from one that others can reach',
  async () => {
    const listen = async (host: string) => {
      const server = createServer().listen(0, host);
      onTestFinished(() => void server.close());
      await once(server, 'listening');
      return server.address().port;
    };
    const [wide, shy] = [await listen('0.0.0.0'), await listen('127.0.0.1')];
    const sh = (script: string, ...words: string[]) =>
      spawnSync('sh', ['-c', script, 'sh', ...words], { encoding: 'utf8' });
    expect(readSockets(sh(SOCKETS).stdout)).toEqual({
      open: expect.arrayContaining([wide]),
      loopback: expect.arrayContaining([shy]),
    });
    const probes = [
      ['1', `${shy} ${wide}`],
      ['2', `${shy} ${wide}`],
      ['1', `${wide}`, 'sh', '-c', 'exit 7'],
    ];
    expect(probes.map((words) => sh(AWAIT_PORTS, ...words).status)).toEqual([0, 1, 7]);
  },
);

const tcp = (...ports: number[]) => ports.map((container) => ({ container, protocol: 'tcp' }));
const DATABASE = { volumes: ['/var/lib/postgresql/data'] };

test.each([
  ['a first deploy', { ports: tcp(80) }, {}, [], false, undefined],
  ['an update', { ports: tcp(80, 81, 9229) }, {}, [80, 81], false, { ports: [80, 81], needed: 2 }],
  ['an update to new numbers', { ports: tcp(90, 91) }, {}, [80], false, { ports: [90, 91], needed: 1 }],
  ['a database that declares its port', { expose: tcp(5432) }, DATABASE, [], true, { seconds: 600 }],
  ['a built database', {}, { ...DATABASE, built: { exposed: tcp(5432) } }, [], true, { seconds: 600 }],
  ['a database whose EXPOSE is unknown', { command: ['postgres', '-c', 'a=b'] }, DATABASE, [], true, { seconds: 120 }],
  ["a client in a database's image", { command: ['sh', '-c', 'pg_dump'] }, DATABASE, [], true, { seconds: 30 }],
  ['a database on its old volume', {}, DATABASE, [], false, undefined],
  ['a worker on a new volume', {}, {}, [], true, undefined],
])('the gate of %s', (_what, service, details, served, settingUp, gate) => {
  const image = { ref: 'example.com:5000/postgres:15', details: { shell: true, ...details } };
  const revision = { service: { ports: [], expose: [], routes: [], ...service }, image };
  expect(gateOf(revision, served, { settingUp, timeoutMs: 600_000 })).toEqual(gate);
});

test('pods that were started with no gate are given none, in a repair or a revert', () => {
  const metadata = (id: string, annotations?: object) => ({ labels: { 'pctl-revision': id }, annotations });
  const deployment = (...args) => ({ spec: { template: { metadata: metadata(...args) } } });
  const pod = {
    metadata: metadata('old'),
    spec: { containers: [{ name: 'c' }] },
    status: { containerStatuses: [{ name: 'c', ready: true, state: { running: {} } }] },
  };
  const failed = deployment('new', { 'pctl/gate': '{"seconds":30}' });
  expect(startedWith({ id: 'old' }, [deployment('old')], [])).toEqual({ gate: undefined });
  expect(startedWith({ id: 'old' }, [failed], [pod])).toEqual({ gate: undefined });
  expect(startedWith({ id: 'new' }, [failed], [pod])).toEqual({ gate: { seconds: 30 } });
  expect(startedWith({ id: 'next' }, [failed], [pod])).toBeUndefined();
});
