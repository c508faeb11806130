import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contextPatterns, mayTake } from './dockerfile';

const takes = (text: string, path: string) => contextPatterns(text).some((pattern) => mayTake(pattern, path));

test.each([
  ['COPY . .', true],
  ['copy --chown=1:1 ./ /app', true],
  ['COPY ["web", "/app"]', true],
  ['COPY ["src", "/app"]', false],
  ['ADD src \\\n  # a comment\n  web/ /app/', true],
  ['COPY web/gen/a.js /app/', true],
  ['COPY w* /app/', true],
  ['COPY [vw]eb /app/', true],
  ['COPY w[a-e]b /app/', true],
  ['COPY $FOLDER /app/', true],
  ['COPY --parents **/*.js /app/', true],
  ['COPY src /app\nRUN --mount=target=/src make', true],
  ['COPY src /app\nRUN --mount=type=bind,source=web,target=/web make', true],
  ['FROM base-with-onbuild', true],
  ['COPY package*.json web/src /app/', false],
  ['COPY src /app\nCOPY --from=build . /app', false],
  ['COPY src /app\nRUN --mount=type=cache,target=/web --mount=from=build,target=/b make', false],
])('whether %j takes web/gen', (text, expected) => {
  expect(takes(text, 'web/gen')).toBe(expected);
});

test('a pattern made from a path takes it, its folders and what is in it', () => {
  const blurred = fc.tuple(fc.stringMatching(/^[a-c]{1,4}$/), fc.nat(3), fc.constantFrom('*', '?', '[a-c]', '$X'));
  const property = fc.property(fc.array(blurred, { minLength: 1, maxLength: 4 }), fc.nat(4), (parts, depth) => {
    const pattern = parts.map(([name, at, blur]) => (name[at] ? name.slice(0, at) + blur + name.slice(at + 1) : name));
    const path = [...parts.map(([name]) => name), 'inner'].slice(0, depth + 1);
    expect(takes(`COPY other ${pattern.join('/')} /app/`, path.join('/'))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
