import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalizeStack } from '../stack/normalize';
import { validateStack } from '../stack/validate';
import { guardData } from './data-guard';
import { goalOf, revisionId } from './goal';
import { planMoves } from './planner';
import { inTheWay, takeTurns } from './turns';

function servicesOf(written: Record<string, object>) {
  const filled = Object.entries(written).map(([name, more]) => [
    name,
    { image: 'app', scale: { replica: 1 }, provider: { name: 'docker' }, ...more },
  ]);
  return normalizeStack(validateStack({ name: 'shop', services: Object.fromEntries(filled) }).stack);
}

const goalsOf = (written) =>
  servicesOf(written).map((service) =>
    goalOf('here', { service, contents: {} }, { ref: service.image, id: service.image }),
  );

/** The target after a deploy of these services. */
function standingsOf(written) {
  return goalsOf(written).map((goal) => {
    const { name, replicas } = goal.service;
    const id = revisionId(goal, goal.image);
    const instances = Array.from({ length: replicas.max }, () => ({ name, revision: id, state: 'running' }));
    return { place: 'here', name, recorded: { ...goal, id, data: [] }, observed: { name, instances, drift: [] } };
  });
}

const planned = (before, after, standings = standingsOf(before)) =>
  planMoves({ goals: goalsOf(after), standings }).map(
    ({ name, action, reasons }) => `${name} ${action}: ${reasons.join(', ')}`,
  );

test.for([
  [{ env: { DB_URL: 'a' } }, { env: { DB_URL: 'b' } }, 'replace: env DB_URL changed'],
  [{}, { image: 'app:2' }, 'replace: image app -> app:2'],
  [{}, { scale: { replica: 3 } }, 'update: replicas 1 -> 3'],
  [{ job: true, scale: { replica: 0 } }, { job: true }, 'replace: replicas 0 -> 1'],
  [{}, { timeout: 5 }, 'update: timeout changed'],
  [{}, { volumes: [{ path: '/data' }] }, 'replace: mount /data added'],
  [{ volumes: [{ path: '/data' }] }, { volumes: [{ path: '/data', shared: true }] }, 'update: mount /data changed'],
  [{ volumes: [{ path: '/data' }] }, { volumes: [{ path: '/data', shared: false }] }, 'none: '],
  [{ env: { A: '1', B: '2' }, ports: [80] }, { ports: ['80:80'], env: { B: 2, A: 1 } }, 'none: '],
])('from %j to %j', ([before, after, expected]) => {
  expect(planned({ web: before }, { web: after })).toEqual([`web ${expected}`]);
});

test('repairs drift, and passes a replacement on to those that share with it or ask for it', () => {
  const stack = {
    db: {},
    side: { container: { networkMode: 'service:db' } },
    app: { dependsOn: { db: { restart: true } } },
    web: { dependsOn: ['db'] },
  };
  const standings = standingsOf(stack);
  standings[0].observed.instances[0].state = 'stopped';
  expect(planned(stack, stack, standings)).toEqual([
    'db repair: stopped by hand',
    'side replace: shares a namespace or volumes with db',
    'app restart: restarts with db',
    'web none: ',
  ]);
});

test.for([
  ['running', false, 'repair'],
  ['failed', false, 'repair'],
  ['completed', false, 'none'],
  ['running', true, 'repair'],
])('a job that a killed deploy left %s (recorded: %s) counts only if it completed', ([state, isRecorded, action]) => {
  const stack = { job: { job: true } };
  const [standing] = standingsOf(stack);
  standing.observed.instances[0].state = state;
  const [move] = planMoves({
    goals: goalsOf(stack),
    standings: [{ ...standing, recorded: isRecorded ? standing.recorded : undefined }],
  });
  expect([move.action, move.skipRun]).toEqual([action, undefined]);
});

const stacks = fc
  .array(
    fc.record({
      has: fc.boolean(),
      text: fc.constantFrom('x', 'y'),
      replica: fc.nat(2),
      need: fc.nat(5),
      provider: fc.constantFrom('gcp', 'docker', 'aws', 'fly'),
    }),
    { maxLength: 6 },
  )
  .map((picks) =>
    Object.fromEntries(
      picks.flatMap(({ has, text, replica, need, provider }, index) => {
        const dependsOn = need > index && picks[need]?.has ? [`s${need}`] : [];
        return has
          ? [[`s${index}`, { env: { TEXT: text }, scale: { replica }, dependsOn, provider: { name: provider } }]]
          : [];
      }),
    ),
  );

test('any plan touches exactly what differs, gives a reason, and puts dependencies first', () => {
  const property = fc.property(stacks, stacks, (before, after) => {
    const moves = planMoves({ goals: goalsOf(after), standings: standingsOf(before) });
    const order = moves.map(({ name }) => name);
    expect([...order].sort()).toEqual(Object.keys({ ...before, ...after }).sort());
    for (const { name, action, reasons } of moves) {
      expect(action === 'none').toBe(JSON.stringify(before[name]) === JSON.stringify(after[name]));
      expect(action === 'remove').toBe(!after[name]);
      expect(reasons.length > 0).toBe(action !== 'none');
      for (const need of after[name]?.dependsOn ?? []) expect(order.indexOf(need)).toBeLessThan(order.indexOf(name));
    }
    const turns = takeTurns(moves.flatMap(({ goal }) => goal?.service ?? []));
    const taken = turns.flat().map(({ name }) => name);
    expect([...taken].sort()).toEqual(Object.keys(after));
    for (const turn of turns) expect(new Set(turn.map(({ provider }) => provider)).size).toBe(1);
    for (const name of taken)
      for (const need of after[name].dependsOn) expect(taken.indexOf(need)).toBeLessThan(taken.indexOf(name));
  });
  fc.assert(property, { seed: 5, numRuns: 400 });
});

test('providers take turns as aws, docker, gcp, others', () => {
  const services = servicesOf(
    Object.fromEntries(['fly', 'gcp', 'docker', 'aws'].map((name) => [name, { provider: { name } }])),
  );
  expect(takeTurns(services).map(([{ name }]) => name)).toEqual(['aws', 'docker', 'gcp', 'fly']);
});

test.for([
  ['nothing changes', 'db /data old', 'db /data old', []],
  ['the volume is renamed', 'db /data old', 'db /data new', ['empty']],
  ['the volume and its path are renamed', 'db /data old', 'db /var new', ['empty']],
  ['its owner is renamed', 'db /data db-storage', 'pg /data pg-storage', ['empty']],
  ['it follows a renamed service', 'db /data old', 'pg /data old', []],
  ['it moves to another path', 'db /data old', 'db /var old', []],
  ['another with data takes its place', 'db /data old', 'db /data full', ['other']],
  ['it is unmounted', 'db /data old', '', ['nothing']],
  ['it never had data', 'db /data new', 'db /data newer', []],
])('the data guard, when %s', async ([, before, after, expected]) => {
  const holdings = (text: string) =>
    (text ? [text.split(' ')] : []).map(([service, path, store]) => ({ service, path, store, place: 'here' }));
  const name = holdings(after)[0]?.service ?? 'db';
  const verdicts = await guardData({
    before: holdings(before),
    after: holdings(after),
    changing: new Set([name]),
    departed: new Set(name === 'db' ? [] : ['db']),
    hasData: async ({ store }) => ['old', 'full', 'db-storage'].includes(store),
    isEmpty: async () => false,
    isLost: async () => false,
    labelOf: (place) => place,
  });
  expect(verdicts.map(({ gets }) => gets)).toEqual(expected);
});

test.for([
  [{}, ['there']],
  [{ ports: [80] }, []],
])('a second copy of %j on another target stops first only if it takes no traffic', ([more, places]) => {
  const [standing] = standingsOf({ cron: more });
  const moves = planMoves({ goals: goalsOf({ cron: more }), standings: [standing, { ...standing, place: 'there' }] });
  expect(inTheWay(moves, new Map()).map(({ place }) => place)).toEqual(places);
});
