import Ajv from 'ajv/dist/2020';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatProblem } from '../base/errors';
import { sortByNeeds } from './graph';
import { normalizeStack } from './normalize';
import { parsePort } from './ports';
import { parseBytes, parseCpu, parseDuration } from './units';
import { stackJsonSchema, validateStack } from './validate';

const service = (more = {}) => ({ image: 'app', scale: { replica: 1 }, provider: { name: 'docker' }, ...more });
const stack = (services) => ({ name: 'shop', services });

test('reports every problem at once, each with its path', () => {
  const services = {
    web: service({ scale: { replica: [5, 3], memory: 'lots' }, ports: ['80:'], health: { interval: '5' } }),
    db: { scale: { replica: '1' }, provider: {} },
    'a/b': service(),
  };
  expect(() => validateStack({ services })).toThrow(
    [
      'Schema validation failed:',
      '  - name: Required',
      '  - services.web.scale.memory: Expected a size, such as 128Mi or 2Gi',
      '  - services.web.ports.0: Expected a port, such as 5000 or "80:5000"',
      '  - services.web.health.command: Required',
      '  - services.web.health.interval: Expected number, received string',
      '  - services.db.scale.replica: Expected number, received string',
      '  - services.db.provider.name: Required',
      '  - services.a/b: Expected letters, digits, "-", "_" or ".", starting with a letter or digit, 100 at most',
      '  - services.web.scale.replica: Service "web": scale.replica min (5) cannot exceed max (3)',
      '  - services.db.image: Required',
    ].join('\n'),
  );
});

test.for([
  [{ web: service({ dependsOn: ['postgre'] }), postgres: service() }, 'No service "postgre"; did you mean "postgres"?'],
  [
    { a: service({ dependsOn: ['b'] }), b: service({ container: { networkMode: 'service:a' } }) },
    'Dependency cycle: a -> b -> a',
  ],
  [{ a: service({ volumes: [{ path: '/x' }, { path: '/x/' }] }) }, 'Another volume is mounted at this path'],
  [{ a: service({ domain: '{env.HOME}.example.com' }) }, 'Expected a domain'],
  [{ a: service({ image: '--privileged' }) }, 'Expected an image'],
])('refuses %j', ([services, message]) => {
  expect(() => validateStack(stack(services))).toThrow(message);
});

test('fills in defaults, and warns of an unknown key with the nearest known one', () => {
  const { stack: valid, warnings } = validateStack(
    stack({ web: service({ prots: [80], health: { command: 'true', interval: 5 } }) }),
  );
  expect(valid).toMatchObject({
    plugin: [],
    custom: {},
    services: { web: { health: { retries: 3, onfailure: 'restart' }, provider: { options: {} } } },
  });
  expect(warnings.map(formatProblem)).toEqual([expect.stringMatching(/^services\.web\.prots: .*"ports"/)]);
});

test('whatever is put in a service, it is normalized or refused with a path', () => {
  const keys = fc.constantFrom(
    'scale',
    'env',
    'ports',
    'health',
    'volumes',
    'files',
    'networks',
    'dependsOn',
    'domain',
    'build',
    'container',
    'command',
    'registry',
    'timeout',
  );
  const property = fc.property(keys, fc.jsonValue({ maxDepth: 2 }), (key, value) => {
    try {
      expect(normalizeStack(validateStack(stack({ web: service({ [key]: value }) })).stack)[0].id).toBe('shop-web');
    } catch (error) {
      expect(error.problems?.[0].path, error.stack).toMatch(/^services\.web\./);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 1500 });
});

test('the JSON Schema takes expressions, and rejects mistakes', async () => {
  const isValid = new Ajv({ strict: false }).compile(stackJsonSchema());
  expect(
    isValid(stack({ web: service({ ports: '${self:custom.ports}', scale: { replica: [1, '${env:MAX}'] } }) })),
  ).toBe(true);
  expect(isValid(stack({ web: service({ scale: { replica: 'two' } }) }))).toBe(false);
  await expect(`${JSON.stringify(stackJsonSchema())}\n`).toMatchFileSnapshot('../../pctl.schema.json');
});

test('reads ports, sizes, cores and durations', () => {
  expect([5000, '80:5000', '127.0.0.1:53:53/udp', '[::1]::80', '8000-8001:80-81'].map(parsePort)).toEqual([
    [{ host: 5000, container: 5000, protocol: 'tcp' }],
    [{ host: 80, container: 5000, protocol: 'tcp' }],
    [{ address: '127.0.0.1', host: 53, container: 53, protocol: 'udp' }],
    [{ address: '::1', container: 80, protocol: 'tcp' }],
    [
      { host: 8000, container: 80, protocol: 'tcp' },
      { host: 8001, container: 81, protocol: 'tcp' },
    ],
  ]);
  expect(['80:', '0', '65536', '80-81:80-82', '1.2.3:80:80', 'http'].filter(parsePort)).toEqual([]);
  expect(['128Mi', '2Gi', '512m', '1000', 'Mi'].map(parseBytes)).toEqual([
    128 * 2 ** 20,
    2 ** 31,
    2 ** 29,
    1000,
    undefined,
  ]);
  expect([2, '0.5', '250m', '-1'].map(parseCpu)).toEqual([2, 0.5, 0.25, undefined]);
  expect([90, '1m30s', '500ms', 'soon'].map(parseDuration)).toEqual([90_000, 90_000, 500, undefined]);
});

test('any graph is put in dependency order, or has the cycle that is reported', () => {
  const graphs = fc.array(fc.array(fc.nat(7).map(String), { maxLength: 2 }), { maxLength: 8 });
  const property = fc.property(graphs, (lists) => {
    const needs = new Map(lists.map((list, index) => [`${index}`, list]));
    const { order, cycles } = sortByNeeds(needs);
    const [cycle] = cycles;
    expect([...order].sort()).toEqual([...needs.keys()]);
    if (cycle) {
      expect(cycle.at(-1)).toBe(cycle[0]);
      for (const [index, name] of cycle.slice(1).entries()) expect(needs.get(cycle[index])).toContain(name);
    } else {
      for (const [name, list] of needs)
        for (const need of list) expect(order.indexOf(need)).toBeLessThan(order.indexOf(name));
    }
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});
