import { normalizeStack, validateStack } from '@pctl/core';
import { describe, expect, test } from 'vitest';
import { isFronted } from '../base/strategy';
import { actionFor, planRollout } from './plan';

const [EARLIER, LATER] = ['2026-01-01T00:00:00Z', '2026-01-02T00:00:00Z'];
const STATES = {
  running: { Status: 'running', Running: true },
  starting: { Status: 'running', Running: true, Health: { Status: 'starting', Log: [{}] } },
  unhealthy: { Status: 'running', Running: true, Health: { Status: 'unhealthy' } },
  restarting: { Status: 'restarting', Running: true, Restarting: true },
  paused: { Status: 'paused', Running: true, Paused: true },
  'paused with a check': { Status: 'paused', Running: true, Paused: true, Health: { Status: 'healthy' } },
  created: { Status: 'created' },
  stopped: { Status: 'exited', ExitCode: 143 },
  completed: { Status: 'exited', ExitCode: 0 },
  failed: { Status: 'exited', ExitCode: 1 },
  dead: { Status: 'dead', Dead: true },
  removing: { Status: 'removing' },
};
const DOMAIN = { domain: 'shop.example.com' };

function revisionOf({ replicas = 1, job = false, postStart, data = [], ...settings } = {}) {
  const web = { image: 'a', scale: { replica: replicas }, provider: { name: 'docker' }, ...settings };
  const [service] = normalizeStack(validateStack({ name: 'shop', services: { web } }).stack);
  return { id: 'new', data, service: { ...service, job, container: { ...service.container, postStart } } };
}

/** By default a running first replica of the revision, made as pctl makes it. */
function container(id, { state = 'running', revision = 'new', name = id, startedAt = EARLIER, ...more } = {}) {
  const { HostConfig = {}, NetworkID = 'net', ...made } = more;
  return {
    id,
    name,
    revision,
    expect: { replica: 1, generation: 'g', networks: ['shop_default'], data: [], live: {}, ...made },
    info: {
      State: { Running: false, Restarting: false, StartedAt: startedAt, ...STATES[state] },
      HostConfig,
      NetworkSettings: { Networks: { shop_default: { NetworkID } } },
    },
  };
}

function factsOf(existing, more = {}) {
  const networks = new Map([['shop_default', 'net']]);
  return { existing, broken: new Set(), placements: new Map(), hosts: new Map(), networks, name: {}, ...more };
}

const plan = (existing, { service, request = {}, facts } = {}) =>
  planRollout(revisionOf(service), request, factsOf(existing, facts));
const keptIds = (existing, given) => plan(existing, given).replicas.map(({ kept }) => kept?.id);

describe('which containers are kept', () => {
  test.each([
    ['running', true, true],
    ['starting', true, true],
    ['paused', true, true],
    ['completed', true, true],
    ['stopped', true, false],
    ['failed', true, false],
    ['unhealthy', false, false],
    ['restarting', false, false],
    ['paused with a check', false, false],
    ['created', false, false],
    ['dead', false, false],
    ['removing', false, false],
  ])('%s: by a service %s, by a job %s', (state, byService, byJob) => {
    const isKept = (job) => keptIds([container('a', { state })], { service: { job } })[0] === 'a';
    expect([isKept(false), isKept(true)]).toEqual([byService, byJob]);
  });

  const hosts = new Map([['db', container('db-2')]]);
  const live = { live: { './conf': '/project/conf' } };
  const placed = (placement) => ({ placements: new Map([['/conf', placement]]) });
  const recorded = { recorded: true };
  const data = [{ path: '/data', store: 'one' }];

  test.each([
    ['of another revision', false, { revision: 'old' }],
    ['under force', false, {}, { request: { force: true } }],
    ['that is broken', false, {}, { facts: { broken: new Set(['a']) } }],
    ['with the same stores', true, { data }, { service: { data } }],
    ['with another store', false, { data }, { service: { data: [{ path: '/data', store: 'two' }] } }],
    ['that stood behind a front', false, { fronted: true }],
    ['on a network that was made anew', false, { NetworkID: 'gone' }],
    ['that is stopped, and so has no network id', true, { state: 'stopped', NetworkID: '' }],
    ["in its host's namespace", true, { HostConfig: { NetworkMode: 'container:db-2' } }, { facts: { hosts } }],
    ["in a former host's namespace", false, { HostConfig: { NetworkMode: 'container:db-1' } }, { facts: { hosts } }],
    ['linked to its host', true, { linked: ['db-2'] }, { facts: { hosts } }],
    ['with live files', true, live],
    [
      'whose release has the live files',
      true,
      live,
      { request: recorded, facts: placed({ path: '/project/conf', live: true }) },
    ],
    ['whose release needs its copy', false, live, { request: recorded, facts: placed({ path: '/copy' }) }],
  ])('one %s: %s', (_what, isKept, made, given) => {
    expect(keptIds([container('a', made)], given)).toEqual([isKept ? 'a' : undefined]);
  });

  test('one that pctl did not make is replaced', () => {
    expect(keptIds([{ ...container('a'), expect: undefined }])).toEqual([undefined]);
  });

  test.each([
    ['runs', { state: 'stopped' }, { name: 'b_pctl-new-1' }],
    ['has its permanent name', { name: 'a_pctl-old-1' }, {}],
  ])('of two generations, the one that %s', (_what, a, b) => {
    const existing = [container('a', { ...a, generation: 'ga' }), container('b', { ...b, generation: 'gb' })];
    expect(plan(existing)).toMatchObject({ generation: 'gb', predecessors: [{ id: 'a' }] });
  });

  test.each([
    ['scaling up', { replicas: 3 }, ['a', 'b', undefined]],
    ['scaling down', { replicas: 1 }, ['a']],
    ['scaling to none', { replicas: 0 }, []],
    ['no change behind a domain', { replicas: 2, ...DOMAIN }, ['a', 'b']],
    ['scaling up behind a domain', { replicas: 3, ...DOMAIN }, [undefined, undefined, undefined]],
    ['scaling down behind a domain', { replicas: 1, ...DOMAIN }, [undefined]],
    ['scaling up behind a front', { replicas: 3, ports: ['80:80'] }, [undefined, undefined, undefined]],
    ['scaling up behind a domain, stop-first', { replicas: 3, order: 'stop-first', ...DOMAIN }, ['a', 'b', undefined]],
  ])('%s from two replicas', (_what, service, kept) => {
    const fronted = isFronted(revisionOf(service).service);
    const existing = [container('a', { fronted }), container('b', { fronted, replica: 2 })];
    expect(keptIds(existing, { service })).toEqual(kept);
    expect(plan(existing, { service }).predecessors).toEqual(existing.filter(({ id }) => !kept.includes(id)));
  });
});

test.each([
  ['with no container', [], true],
  ['with a stopped predecessor', [container('a', { revision: 'old', state: 'stopped' })], true],
  ['with a running predecessor', [container('a', { revision: 'old' })], false],
  ['with nothing to make', [container('a')], false],
])('uploads are synced before containers are made, %s', (_what, existing, syncsFirst) => {
  expect(plan(existing).syncsFirst).toBe(syncsFirst);
});

describe('what is done to an instance', () => {
  const hook = { postStart: [{ command: ['true'] }] };
  const host = (made) => ({ hosts: new Map([['db', container('db', made)]]) });

  test.each([
    ['created', 'that is new', 'start'],
    ['stopped', '', 'start'],
    ['paused', '', 'start'],
    ['completed', '', 'start'],
    ['running', '', 'leave'],
    ['starting', '', 'leave'],
    ['completed', 'as a job', 'leave', { service: { job: true } }],
    ['running', 'on a restart', 'restart', { request: { restart: true } }],
    ['stopped', 'on a restart', 'start', { request: { restart: true } }],
    ['running', 'by a killed run, with a hook', 'restart', { service: hook, request: { unverified: true } }],
    ['running', 'by a killed run, with no hook', 'leave', { request: { unverified: true } }],
    [
      'running',
      'since its release, with a hook',
      'leave',
      { service: hook, request: { unverified: true, previous: { id: 'new' } } },
    ],
    ['running', 'since before its host', 'restart', { facts: host({ startedAt: LATER }) }],
    ['running', 'as long as its host', 'leave', { facts: host({}) }],
    ['running', 'beside a stopped host', 'leave', { facts: host({ startedAt: LATER, state: 'stopped' }) }],
  ])('%s %s: %s', (state, _what, action, { service, request = {}, facts } = {}) => {
    expect(actionFor(container('a', { state }), revisionOf(service), request, factsOf([], facts))).toBe(action);
  });
});

describe("who holds the service's name", () => {
  const addresses = { shop_default: '10.0.0.200' };
  const [direct, inFront] = [{ addresses }, { nameInFront: true, addresses }];
  const [first, two] = [{ order: 'start-first' }, { replicas: 2 }];

  test.each([
    ['a container that stops first has the address', [], {}, false, [direct]],
    ['one that starts first cannot', [], first, false, [{}]],
    ['a front has it for all', [], two, true, [inFront, inFront]],
    ['a container that has the name stays while it can', [container('a')], first, true, ['a']],
    ['and goes when another must join it', [container('a', direct)], two, true, [inFront, inFront]],
    ['behind a front, it stays', [container('a', inFront)], two, true, ['a', inFront]],
    ['and so does the front', [container('a', inFront)], two, false, ['a', inFront]],
  ])('%s', (_, existing, service, needsFront, replicas) => {
    const planned = plan(existing, { service, facts: { name: { needsFront }, addresses } });
    expect(planned.replicas.map(({ kept, naming }) => kept?.id ?? naming)).toEqual(replicas);
  });

  test('a container that comes back with the address waits for the one that has it', () => {
    const existing = [container('a', { ...direct, state: 'stopped' }), container('b', { ...direct, revision: 'bad' })];
    expect(plan(existing, { service: first }).startsFirst).toBe(false);
  });
});

test('a revision that may overlap stops first if the running one may not', () => {
  const startsFirst = (request) =>
    plan([container('a', { revision: 'old' })], { service: DOMAIN, request }).startsFirst;
  expect([startsFirst({}), startsFirst({ stopsFirst: true })]).toEqual([true, false]);
});
