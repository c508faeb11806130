import { normalizeStack, validateStack } from '@pctl/core';
import { clientsOf } from '@pctl/core/provider';
import { expect, test } from 'vitest';
import { gapOf } from '../../base/strategy';
import { canCarry, needsFront } from './holder';
import { clientsOfFormerHolders, movedOn, whereaboutsOf } from './moves';

/** The first is `api`. */
function stackOf(api: object, others: Record<string, object> = {}) {
  const written = Object.entries({ api, ...others }).map(([name, more]) => [
    name,
    { image: 'app', scale: { replica: 1 }, provider: { name: 'docker' }, ...more },
  ]);
  const networks = { back: {}, outer: { external: true } };
  const services = normalizeStack(
    validateStack({ name: 'shop', services: Object.fromEntries(written), networks }).stack,
  );
  return { service: services.find(({ name }) => name === 'api'), services };
}

const needsDb = { dependsOn: ['other'] };

test.each([
  ['one that declares nothing', true, {}, {}],
  ['a job', false, {}, { job: true }],
  ['one on another network', false, {}, { networks: { back: {} } }],
  ['a database, by its image', false, {}, { image: 'postgres:15', env: { POSTGRES_DB: 'api' } }],
  ['a database, by its port', false, {}, { expose: [6379] }],
  ["a proxy with a database's port", true, {}, { expose: [80, 5432], files: [{ path: '/nginx.conf', content: 'x' }] }],
  ['a database that depends on it', true, {}, { image: 'redis', dependsOn: ['api'] }],
  ['its dependency', false, needsDb, { env: { NAME: 'api-keys' } }],
  ['its dependency that names it', true, needsDb, { env: { HOOK: 'http://api:3000/hook' } }],
  ['its dependency with a mounted file', true, needsDb, { files: [{ path: '/nginx.conf', content: 'x' }] }],
])('%s is a client: %s', (_, isClient, api, other) => {
  const { service, services } = stackOf(api, { other });
  expect(clientsOf(service, services)).toHaveLength(Number(isClient));
});

const web = { web: {} };
const first = { order: 'start-first', expose: [80] };
const two = { scale: { replica: 2 } };
const open = (tcp: number[], udp: number[] = []) => ({ open: { tcp, udp } });

test.each([
  ['one that stops first', false, { expose: [80] }, web, {}],
  ['one that starts first', true, first, web, {}],
  ['a site and its database', false, { domain: 'shop.test' }, { db: { image: 'postgres' } }, {}],
  ['one alone', false, first, {}, {}],
  ["one on another's network", true, { ...first, networks: { outer: {} } }, {}, {}],
  ['replicas that stop first', true, { ...two, expose: [80], order: 'stop-first' }, web, {}],
  ['workers', false, two, web, {}],
  ['replicas that another depends on', true, two, { web: { dependsOn: ['api'] } }, {}],
  ['the same, seen to have no port', false, two, { web: { dependsOn: ['api'] } }, { listened: [] }],
  ['replicas whose image has a port', true, two, web, { imageServes: true }],
  ['replicas that are seen to listen', true, two, web, open([3000])],
  ['a declared UDP port', false, { ...first, expose: [80, '53/udp'] }, web, {}],
  ['an undeclared one', false, first, web, open([80], [53])],
  ['a container name', false, { ...first, container: { name: 'backend' } }, web, {}],
])('%s needs a front: %s', (_, needs, api, others, evidence) => {
  const { service, services } = stackOf(api, others);
  const subject = { service, services, startsFirst: !gapOf(service, []), wasInFront: false };
  expect(needsFront(subject, evidence)).toBe(needs);
});

test.each([
  ['an open port', true, {}, open([80]).open, []],
  ['a declared port that is yet to open', true, { expose: [80] }, open([]).open, []],
  ['no port', false, {}, open([]).open, [80]],
  ['UDP', false, { expose: [80] }, open([80], [53]).open, []],
  ['unseen ports, and one in the image', true, {}, undefined, [80]],
])('a front can carry %s: %s', (_, can, api, listeners, exposed) => {
  expect(canCarry(stackOf(api).service, listeners, exposed)).toBe(can);
});

const at = (IPAddress: string, Running = true) => ({
  State: { Running },
  NetworkSettings: { Networks: { shop_default: { IPAddress } } },
});
const kept = { shop_default: '10.0.0.200' };
const running = (address: string) => ({ expect: {}, info: at(address) });
const stopped = (more = {}) => ({ expect: more, info: at('', false) });

test.each([
  ['a first deploy', false, { hasRun: false }, ['10.0.0.2']],
  ['the same address again', false, { existing: [running('10.0.0.2')] }, ['10.0.0.2']],
  ['the same, after a run that was killed', true, { existing: [running('10.0.0.2')], unverified: true }, ['10.0.0.2']],
  ['another', true, { existing: [running('10.0.0.2')] }, ['10.0.0.3']],
  ['a further replica', false, { existing: [running('10.0.0.2')] }, ['10.0.0.2', '10.0.0.3']],
  ['one fewer', true, { existing: [running('10.0.0.2'), running('10.0.0.3')] }, ['10.0.0.2']],
  ['a start with a kept address', false, { existing: [stopped({ addresses: kept })], kept }, ['10.0.0.200']],
  ['a start after a prune', false, { kept }, ['10.0.0.200']],
  ['a start without one', true, { existing: [stopped()] }, ['10.0.0.2']],
])('%s leaves clients behind: %s', (_, hasMoved, past, now) => {
  const before = whereaboutsOf(stackOf({}).service, {
    existing: [],
    kept: {},
    hasRun: true,
    unverified: false,
    ...past,
  });
  const holders = now.map((address) => at(address));
  expect(movedOn(before, holders)).toEqual(hasMoved ? ['shop_default'] : []);
});

const made = (service: string, State: object, { Aliases = [service], ExtraHosts }: Record<string, string[]> = {}) => ({
  service,
  expect: { nameInFront: ExtraHosts !== undefined },
  info: { State, HostConfig: { ExtraHosts }, NetworkSettings: { Networks: { shop_default: { Aliases } } } },
});
const aliased = { networks: { default: { aliases: ['old'] } } };

test.each([
  ['a service that has gone', ['web'], {}, 'old', {}, '2026-01-01'],
  ['one behind a front', ['web'], {}, 'old', { Aliases: [], ExtraHosts: ['old:0.0.0.0'] }, '2026-01-01'],
  ['one that gave the alias up', ['web'], { other: {} }, 'other', { Aliases: ['other', 'old'] }, '2026-01-01'],
  ['one that still has it too', [], { other: aliased }, 'other', { Aliases: ['other', 'old'] }, '2026-01-01'],
  ['one that stopped before the client started', [], {}, 'old', {}, '2026-01-03'],
  ['nobody', [], {}, 'other', {}, '2026-01-01'],
])('a name that comes from %s restarts %j', (_, stale, others, former, names, StartedAt) => {
  const { service, services } = stackOf(aliased, { ...web, ...others });
  const all = [made(former, { FinishedAt: '2026-01-02' }, names), made('web', { Running: true, StartedAt })];
  expect(clientsOfFormerHolders(service, services, all)).toEqual(stale);
});
