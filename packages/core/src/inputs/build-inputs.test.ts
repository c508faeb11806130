import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readBuildInputs } from './build-inputs';
import { manifestOf as manifestOfBuild } from './build-manifest';
import { DataPlaces } from './data-places';
import { HashCache } from './hash-cache';
import { differences, digestManifest, outlineOf } from './manifest';
import { folderWith } from './test-support';

async function manifestOf(dir: string, build = {}) {
  const data = await DataPlaces.of([], { dir, env: {} });
  const scan = { dir, env: {}, data, cache: new HashCache(dir, {}), stackFiles: new Set([join(dir, 'pctl.yaml')]) };
  return manifestOfBuild(await readBuildInputs(build, undefined, scan));
}

const FILES = { Dockerfile: 'FROM busybox\nCOPY . .\n', 'src/é.js': 'one', '.dockerignore': '*.log\n' };

test.each([
  ['an edit', ({ write }) => write('src/é.js', 'two'), ['src/é.js changed']],
  ['a new empty file', ({ write }) => write('src/b', ''), ['src/b added']],
  ['a new empty folder', ({ dir }) => mkdirSync(join(dir, 'empty')), ['empty/ added']],
  ['a removal', ({ dir }) => rmSync(join(dir, 'src/é.js')), ['src/é.js removed']],
  ['a move', ({ dir }) => renameSync(join(dir, 'src/é.js'), join(dir, 'b')), ['b added', 'src/é.js removed']],
  ['an executable bit', ({ dir }) => chmodSync(join(dir, 'src/é.js'), 0o755), ['src/é.js changed']],
  ['a link to its own folder', ({ dir }) => symlinkSync('.', join(dir, 'loop')), ['loop added']],
  ['a folder opened to all', ({ dir }) => chmodSync(join(dir, 'src'), 0o777), ['src/ changed']],
  ['a file opened to its group', ({ dir }) => chmodSync(join(dir, 'src/é.js'), 0o664), ['src/é.js changed']],
  ["another checkout's umask", ({ dir }) => execFileSync('chmod', ['-R', 'g+w', dir]), []],
  ['an ignored file', ({ write }) => write('a.log', ''), []],
  ['the stack file', ({ write }) => write('pctl.yaml', ''), []],
  ['a state file', ({ write }) => write('pctl.shop.json', ''), []],
  ["git's folder", ({ write }) => write('.git/HEAD', ''), []],
])('what %s means for a build', async (_what, change, reasons) => {
  const folder = folderWith(FILES);
  const before = await manifestOf(folder.dir);
  change(folder);
  const after = await manifestOf(folder.dir);
  expect(differences(outlineOf(before), after).map(({ message }) => message)).toEqual(reasons);
  expect(digestManifest(after) === digestManifest(before)).toBe(reasons.length === 0);
});

test('a stack file counts when the Dockerfile copies it by name', async () => {
  const { dir } = folderWith({ Dockerfile: 'FROM busybox\nCOPY pctl.yaml /\n', 'pctl.yaml': '' });
  expect([...(await manifestOf(dir)).keys()]).toContain('pctl.yaml');
});

const TREE = ['a.md', 'A.MD', 'docs/b.md', 'docs/keep/c.txt', 'src/docs/d.txt'];

test.each([
  ['*.md', ['A.MD', 'docs/b.md', 'docs/keep/c.txt', 'src/docs/d.txt']],
  ['**/*.md', ['A.MD', 'docs/keep/c.txt', 'src/docs/d.txt']],
  ['/docs/', ['A.MD', 'a.md', 'src/docs/d.txt']],
  ['docs\n!docs/keep', ['A.MD', 'a.md', 'docs/keep/c.txt', 'src/docs/d.txt']],
  ['*\n!**/*.txt', ['docs/keep/c.txt', 'src/docs/d.txt']],
  ['*\n!*/keep', ['docs/keep/c.txt']],
  ['\ufeffdocs \r\n# src\r\n\r\n*.md\r\n', ['A.MD', 'src/docs/d.txt']],
])('a .dockerignore of %j', async (patterns, kept) => {
  const files = Object.fromEntries(TREE.map((path) => [path, '']));
  const { dir } = folderWith({ ...files, Dockerfile: '', '.dockerignore': patterns });
  expect([...(await manifestOf(dir)).keys()].filter((path) => TREE.includes(path))).toEqual(kept);
});

test.each(['+page.svelte', '(shop)', 'c++', 'a|b', 'x{2}'])('%s in a .dockerignore is a plain name', async (name) => {
  const { dir, write } = folderWith({ Dockerfile: '', [name]: '', '.dockerignore': name });
  expect((await manifestOf(dir)).has(name)).toBe(false);
  write('.dockerignore', `*\n!${name}`);
  expect((await manifestOf(dir)).has(name)).toBe(true);
});

test('a broken pattern is named by its line', async () => {
  const { dir } = folderWith({ Dockerfile: '', '.dockerignore': '# [\n[a+]\n[a\n' });
  await expect(manifestOf(dir)).rejects.toThrow('Line 3 of .dockerignore is not a valid pattern');
});

test("a Dockerfile's own ignore file wins", async () => {
  const { dir } = folderWith({ web: '', 'web.dockerignore': 'a', '.dockerignore': 'b', a: '', b: '' });
  const manifest = await manifestOf(dir, { dockerfile: 'web' });
  expect([manifest.has('a'), manifest.has('b')]).toEqual([false, true]);
});

test('the digest depends on the files, and not on their folder or the order of their making', async () => {
  const path = fc.stringMatching(/^([ab]\/){0,2}[c-f]$/);
  const digestOf = async (files: [string, string][]) =>
    digestManifest(await manifestOf(folderWith({ Dockerfile: '', ...Object.fromEntries(files) }).dir));
  const trees = fc.uniqueArray(fc.tuple(path, fc.string()), { minLength: 1, selector: ([name]) => name });
  const property = fc.asyncProperty(trees, async (files) => {
    const [[name, content], ...others] = files;
    const digest = await digestOf(files);
    expect(await digestOf(files.toReversed())).toBe(digest);
    expect(await digestOf([[name, `${content}x`], ...others])).not.toBe(digest);
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('of very many files, a plan names the folder', () => {
  const before = new Map(Array.from({ length: 5000 }, (_, index) => [`src/${index % 10}/${index}`, 'file']));
  const found = differences(outlineOf(before), new Map(before).set('src/3/13', 'edited'));
  expect(found.map(({ message }) => message)).toEqual(['src/3/ changed']);
});

test.runIf(process.platform === 'linux')('refuses a name that is not UTF-8, whose edits would go unseen', async () => {
  const { dir } = folderWith(FILES);
  writeFileSync(Buffer.concat([Buffer.from(`${dir}/caf`), Buffer.from([0xe9])]), '');
  await expect(manifestOf(dir)).rejects.toThrow('is not UTF-8');
});
