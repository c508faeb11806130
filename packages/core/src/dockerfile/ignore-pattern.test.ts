import dockerignore from '@balena/dockerignore';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folder } from '../../test/memory';
import { parseDockerignore, readDockerignore } from './dockerignore';

const ignores = (text: string, path: string) => parseDockerignore(text, '').verdictOn(path) !== 'take';

const joined = (parts: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((chosen) => chosen.join(''));

// Build digests depend on which files count, and the first release decided that with this library. It differs from
// Docker for `**` within a name, for `^`, and for a class that matches a slash.
test('an ordinary pattern covers the paths that it does for @balena/dockerignore', () => {
  const name = joined(['a', 'b', '.', '*', '*', '?', '[ab]', '[a-c.]', '\\*', '$'], 4);
  const part = fc.oneof(
    name.filter((each) => !each.includes('**')),
    fc.constant('**'),
  );
  const pattern = fc.array(part, { minLength: 1, maxLength: 4 }).map((parts) => parts.join('/'));
  const path = fc.array(joined(['a', 'b', 'a', '.a', '*', '$'], 3), { minLength: 1, maxLength: 4 });
  const paths = fc.array(
    path.map((parts) => parts.join('/')),
    { minLength: 10 },
  );
  const agrees = fc.property(pattern, paths, (line, all) => {
    const reference = dockerignore({ ignorecase: false }).add(line);
    expect(all.map((each) => ignores(line, each))).toEqual(all.map((each) => reference.ignores(each)));
  });
  fc.assert(agrees, { seed: 12, numRuns: 2000 });
});

test.each([
  ['**.pem', ['certs/key.pem', 'key.pem', 'a.pem/b'], ['key.pem2']],
  ['*\n!**.go', ['a/b.c'], ['a/b.go', 'b.go']],
  ['**/key', ['key', 'a/key', 'a/key/b'], ['monkey']],
  ['**.p?m', ['.pem', 'a/.pem'], ['key.pem']],
  ['tmp**', ['tmp', 'tmp2/a'], ['a/tmp']],
  ['a**/b', ['ab', 'ax/y/b/c'], ['axb']],
  ['a^b\n^c**\n**^d', ['a^b', '^c2', 'x^d'], ['c']],
  ['?.txt\n?*?*?*.md', ['😀.txt', '😀😀😀.md'], ['ab.txt', '😀😀.md']],
  ['v[[:digit:]]\nx]\n\\#a\\-b', ['v1', 'x]', '#a-b'], ['vd']],
  ['(a)+*\nsrc\\app', ['(a)+b'], ['aa', 'src/app', 'srcapp']],
  ['#a\n #b', ['#b'], ['#a']],
  ['docs\n!src/../docs/keep', ['docs/a'], ['docs/keep/a']],
  ['**/*.key\n!docs', ['docs/a.key'], ['docs/a']],
])('%j means what it does to Docker', (text, ignored, kept) => {
  expect([...ignored, ...kept].filter((path) => ignores(text, path))).toEqual(ignored);
});

test.each([
  [`${'*a'.repeat(11)}*b`, 'a'.repeat(64)],
  [`${'**/a/'.repeat(20)}b`, `${'a/'.repeat(60)}a`],
  [`${'*?'.repeat(30)}b`, 'a'.repeat(255)],
])('%s does not backtrack', (line, path) => {
  expect([ignores(line, path), ignores(line, `${path.slice(0, -1)}b`)]).toEqual([false, true]);
});

test('refuses line ends that would leave nothing ignored', async () => {
  await expect(readDockerignore(folder({ '.dockerignore': '.env\r*.log\r' }))).rejects.toThrow('Line 1 of');
});
