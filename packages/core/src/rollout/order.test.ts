import { expect, test } from 'vitest';
import { type OrderFacts, stopFirstReason } from './order';

type Settings = Partial<Parameters<typeof stopFirstReason>[0]>;

const worker = { job: false, replicas: { min: 1, max: 1 }, mounts: [], container: {} };
const first: Settings = { order: 'start-first' };
const two: Settings = { replicas: { min: 2, max: 2 } };
const data = [{ path: '/data' }];
const socket = { type: 'host', source: '/run/app', path: '/run/app' } as const;

test.each<[string, Settings, Partial<OrderFacts>, string | undefined]>([
  ['a lone worker', {}, {}, 'order.single'],
  ['a worker that asks to start first', first, {}, undefined],
  ['replicas', two, {}, undefined],
  ['a balanced service', {}, { balanced: true }, undefined],
  ['one that asks to stop first', { ...two, order: 'stop-first' }, { balanced: true }, 'order.asked'],
  ['a job', { ...first, job: true }, {}, 'order.job'],
  ['a writer, whatever it asks', { ...first, ...two }, { data, balanced: true }, 'order.writes'],
  ['a reader', first, { data: [{ path: '/data', readOnly: true }] }, undefined],
  ['a writer to network storage', two, { data, networkStorage: true }, 'order.writes'],
  ['one that asks to start first', first, { data, networkStorage: true }, undefined],
  ["a writer to the target's own path", { ...first, mounts: [socket] }, { networkStorage: true }, 'order.writes'],
  ['a reader of it', { ...first, mounts: [{ ...socket, readOnly: true }] }, {}, undefined],
  ["a writer to another's volumes", { ...first, container: { volumesFrom: ['db'] } }, {}, 'order.writesToOthers'],
  ['a reader of them', { ...first, container: { volumesFrom: ['db:ro'] } }, {}, undefined],
  ['a store of one machine', first, { exclusiveStore: true }, 'order.exclusiveStore'],
  ['a host port', first, { hostPort: 8080 }, 'order.hostPort'],
  ['a fixed address', first, { fixedAddress: true }, 'order.fixedAddress'],
  ['a shared network namespace', first, { sharedNetwork: true }, 'order.sharedNetwork'],
])('%s', (_, settings, facts, code) => {
  expect(stopFirstReason({ ...worker, ...settings }, { data: [], ...facts })?.code).toBe(code);
});
