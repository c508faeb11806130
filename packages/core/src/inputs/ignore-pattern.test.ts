import dockerignore from '@balena/dockerignore';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folder } from '../../test/memory';
import { readDockerignore } from './dockerignore';
import { parseIgnorePattern } from './ignore-pattern';

const joined = (parts: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((chosen) => chosen.join(''));

// Build digests depend on which files count, and the first release decided that with this library.
test('any pattern covers the paths that it does for @balena/dockerignore', () => {
  const parts = ['a', 'b', '.', '/', '*', '*', '*', '**', '**/', '?', '[ab]', '[^a]', '[a-c.]', '\\*', '$', '^', './'];
  const path = fc.array(joined(['a', 'b', 'a', '.a', '*', '$'], 3), { minLength: 1, maxLength: 4 });
  const agrees = fc.property(joined(parts, 8), fc.array(path, { minLength: 10 }), (line, paths) => {
    const reference = dockerignore({ ignorecase: false }).add(line);
    const pattern = parseIgnorePattern(line);
    expect(paths.map(pattern.covers)).toEqual(paths.map((each) => reference.ignores(each.join('/'))));
  });
  fc.assert(agrees, { seed: 12, numRuns: 2000 });
});

test.each([
  [`${'*a'.repeat(11)}*b`, 'a'.repeat(64)],
  [`${'**/a/'.repeat(20)}b`, `${'a/'.repeat(60)}a`],
  [`${'*?'.repeat(30)}b`, 'a'.repeat(255)],
])('%s does not backtrack', (line, path) => {
  const { covers } = parseIgnorePattern(line);
  expect([covers(path.split('/')), covers(`${path.slice(0, -1)}b`.split('/'))]).toEqual([false, true]);
});

test('refuses line ends that would leave nothing ignored', async () => {
  await expect(readDockerignore(folder({ '.dockerignore': '.env\r*.log\r' }))).rejects.toThrow('Line 1 of');
});
