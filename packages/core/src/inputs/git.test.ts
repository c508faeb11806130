import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readProvenance } from '../release/origin';
import { DataPlaces } from './data-places';
import { git } from './git';
import { folderWith } from './test-support';

const writer = [{ mounts: [{ type: 'project', source: 'site', path: '/site' }] }];

function repository() {
  const folder = folderWith({ 'site/index.html': '' });
  execFileSync('git', ['init', '-q'], { cwd: folder.dir });
  return folder;
}

function withSilentGit() {
  const { dir, write } = repository();
  chmodSync(write('bin/git', '#!/bin/sh\ntrap "" TERM\n: > started\nexec sleep 600\n'), 0o755);
  return { dir, env: { PATH: `${dir}/bin:${process.env.PATH}` } };
}

test('outside a repository, and before the first commit, there is no commit and no trouble', async () => {
  for (const { dir } of [folderWith(), folderWith({ '.git/stray': '' }), repository()]) {
    const { commit, trouble } = await readProvenance({ dir, env: {} });
    expect([commit, trouble]).toEqual([undefined, undefined]);
  }
});

test('tracked files are not taken for data when git fails, or is missing', async () => {
  const { dir, write } = repository();
  await expect(DataPlaces.of(writer, { dir, env: { PATH: dir } })).rejects.toThrow('it is not installed');
  write('.git/index', 'damaged');
  await expect(DataPlaces.of(writer, { dir, env: {} })).rejects.toThrow(/git cannot read it: .*index/);
});

test('a release says why it has no commit', async () => {
  const { dir, write } = repository();
  write('.git/config', '[damaged');
  expect((await readProvenance({ dir, env: {} })).trouble).toContain('bad config');
});

test('a silent git ends at the deadline', async () => {
  await expect(git({ ...withSilentGit(), deadlineMs: 100 }, 'status')).rejects.toThrow('no answer within 0.1 s');
});

test('a silent git ends at Ctrl-C', async () => {
  const [checkout, abort] = [withSilentGit(), new AbortController()];
  const asking = readProvenance({ ...checkout, signal: abort.signal });
  await vi.waitUntil(() => existsSync(join(checkout.dir, 'started')), 10_000);
  abort.abort();
  await expect(asking).rejects.toMatchObject({ code: 'interrupted' });
});
