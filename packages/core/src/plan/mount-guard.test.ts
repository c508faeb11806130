import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DataPlaces } from '../inputs/data-places';
import { hasContents } from '../inputs/has-contents';
import { HashCache } from '../inputs/hash-cache';
import { readContents } from '../inputs/mount-contents';
import { folderWith } from '../inputs/test-support';
import { guardMount } from './mount-guard';

function guard(files: Record<string, string>, tracked: string[], exists = false) {
  const { dir } = folderWith(files);
  return guardMount({
    source: 'dist',
    kind: 'dist' in files ? 'file' : 'folder',
    entries: tracked.map((path) => ({ path, type: 'file', mode: 0o644, size: 0, hash: '' })),
    exists: async () => exists,
    hasContents: () => hasContents(join(dir, 'dist')),
  });
}

test.for([
  ['nothing is tracked', { 'dist/index.html': 'a' }, []],
  ['only placeholders are', { 'dist/a/page': 'a', 'dist/a/.gitignore': '*' }, ['a/.gitignore', 'README.md']],
  ['it is a file of data', { dist: 'rows' }, []],
] as const)('refuses a new place when %s', async ([, files, tracked]) => {
  expect((await guard(files, [...tracked])).message).toMatch(/^dist .*:ro.*--allow-empty-volume/);
  expect(await guard(files, [...tracked], true)).toBeUndefined();
});

test.for([
  ['is missing here', {}, []],
  ['is an empty file', { dist: '' }, []],
  ['has only placeholders', { 'dist/logs/.gitkeep': '', 'dist/.DS_Store': 'x' }, ['logs/.gitkeep']],
  ['ships a file', { 'dist/seed': 'a', 'dist/dev.db': 'b' }, ['seed']],
] as const)('passes a mount that %s', async ([, files, tracked]) => {
  expect(await guard(files, [...tracked])).toBeUndefined();
});

test('names the writable mount around a read-only one', async () => {
  const { dir } = folderWith({ 'frontend/dist/index.html': 'a' });
  const data = await DataPlaces.of([{ mounts: [{ type: 'project', source: 'frontend' }] }], { dir, env: {} });
  const scan = { dir, env: {}, data, cache: new HashCache(dir, {}), stackFiles: new Set<string>() };
  const source = 'frontend/dist';
  const facts = { source, exists: async () => false, hasContents: async () => true };
  expect((await guardMount({ ...(await readContents(source, scan)), ...facts })).message).toMatch(
    /^frontend\/dist .* lies in frontend,.* Mount frontend read-only/,
  );
});
