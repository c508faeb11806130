import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseReference, registryHostOf } from './reference';

const digest = `sha256:${'a'.repeat(64)}`;

test.each([
  ['redis', 'redis', 'docker.io', 'latest'],
  ['redis:7', 'redis', 'docker.io', '7'],
  ['team/app.js:v1.2', 'team/app.js', 'docker.io', 'v1.2'],
  ['index.docker.io/team/app', 'index.docker.io/team/app', 'docker.io', 'latest'],
  ['localhost/app', 'localhost/app', 'localhost', 'latest'],
  ['box:5000/app', 'box:5000/app', 'box:5000', 'latest'],
  [`ghcr.io/a/b:1@${digest}`, 'ghcr.io/a/b', 'ghcr.io', digest],
])('reads %s', (ref, name, registry, version) => {
  expect(parseReference(ref)).toEqual({ name, registry, version });
  expect(registryHostOf(ref)).toBe(registry);
});

test('a host alone is a registry once it ends in a slash', () => {
  expect(['box:5000', 'box:5000/', 'team/'].map(registryHostOf)).toEqual(['docker.io', 'box:5000', 'docker.io']);
});

test("no accepted reference can change a request's path", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'ab1./:@?#% \n'), maxLength: 8 }), (ref) => {
      try {
        parseReference(ref);
      } catch (error) {
        return error.code === 'invalid';
      }
      return new URL(`http://docker/images/${ref}/json`).pathname === `/images/${ref}/json` && !ref.includes('%');
    }),
    { seed: 1, numRuns: 3000 },
  );
});
