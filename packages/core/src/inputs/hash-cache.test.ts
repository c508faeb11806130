import { lstatSync, readdirSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { sha256 } from '../base/json';
import { HashCache } from './hash-cache';
import { folderWith } from './test-support';

afterEach(() => vi.useRealTimers());

function setUp(content: string | Buffer = 'one') {
  const { dir, write } = folderWith();
  const home = folderWith().dir;
  const file = write('a', content);
  /** One run of pctl. Giving `stats` pretends that the file system still reports them. */
  const run = async (stats = lstatSync(file), env: Record<string, string> = { XDG_CACHE_HOME: home }) => {
    const cache = new HashCache(dir, env);
    const hash = await cache.hash(file, stats);
    await cache.save();
    return hash;
  };
  return { file, write, home, run };
}

const aMinuteLater = () => vi.setSystemTime(Date.now() + 60_000);

test('a settled file is not read again', async () => {
  const { file, write, run } = setUp();
  aMinuteLater();
  const stats = lstatSync(file);
  await run(stats);
  write('a', 'two');
  expect(await run(stats)).toBe(sha256('one'));
});

test('an edit that keeps the size and puts the time back is seen', async () => {
  const { file, write, run } = setUp();
  utimesSync(file, 1000, 1000);
  const { ctimeMs } = lstatSync(file);
  aMinuteLater();
  await run();
  // The minute is pretended, so wait for the file system's real clock.
  do utimesSync(write('a', 'two'), 1000, 1000);
  while (lstatSync(file).ctimeMs === ctimeMs);
  expect(await run()).toBe(sha256('two'));
});

test('another file that takes its place with the same size and times is seen', async () => {
  const { file, write, run } = setUp();
  const before = lstatSync(file);
  aMinuteLater();
  await run();
  renameSync(write('b', 'two'), file);
  expect(await run(Object.assign(before, { ino: lstatSync(file).ino }))).toBe(sha256('two'));
});

test.each([0, 1999])('a second edit %i ms later, within one tick of a coarse clock, is seen', async (ms) => {
  const { file, write, run } = setUp();
  const stats = lstatSync(file);
  vi.setSystemTime(stats.ctimeMs + ms);
  await run(stats);
  write('a', 'two');
  aMinuteLater();
  expect(await run(stats)).toBe(sha256('two'));
});

test('so is one where the file system does not advance the ctime', async () => {
  const { file, write, run } = setUp();
  const stats = Object.assign(lstatSync(file), { ctimeMs: 0 });
  vi.setSystemTime(stats.mtimeMs);
  await run(stats);
  write('a', 'two');
  expect(await run(stats)).toBe(sha256('two'));
});

test('each of many edits in a row is seen', async () => {
  const { write, run } = setUp();
  for (let count = 100; count < 300; count++) {
    write('a', `${count}`);
    expect(await run()).toBe(sha256(`${count}`));
  }
});

test('a large file, which is streamed, has the same digest', async () => {
  const content = Buffer.alloc(3_000_001, 'pctl!');
  expect(await setUp(content).run()).toBe(sha256(content));
});

test.each(['', '[["a"', '{}', 'null'])('a cache file that holds %j is done without', async (damage) => {
  const { home, run } = setUp();
  aMinuteLater();
  await run();
  const folder = join(home, 'pctl/hashes');
  writeFileSync(join(folder, readdirSync(folder)[0]), damage);
  expect(await run()).toBe(sha256('one'));
});

test('so is a cache folder that cannot be made, and a relative one is passed over', async () => {
  const { file, home, run } = setUp();
  aMinuteLater();
  expect(await run(undefined, { XDG_CACHE_HOME: file })).toBe(sha256('one'));
  await run(undefined, { XDG_CACHE_HOME: 'cache', HOME: home });
  expect(readdirSync(join(home, '.cache/pctl/hashes'))).toHaveLength(1);
});
