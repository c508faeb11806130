import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { folder, service, world } from '../../test/memory';
import { plan } from '..';
import { readText, textReader } from './text';

function pipe(dir = folder(), name = 'pipe') {
  execFileSync('mkfifo', [join(dir, name)]);
  return join(dir, name);
}

test('reads what a program writes to a pipe, however often it is asked', async () => {
  const [path, read, text] = [pipe(), textReader(), 'A=é\n'.repeat(50_000)];
  const [first] = await Promise.all([read(path, 'pipe'), writeFile(path, text)]);
  expect([first, await read(path, 'pipe')]).toEqual([text, text]);
});

test('stops waiting for a silent writer when it is interrupted', async () => {
  const path = pipe();
  const writer = openSync(path, 'r+');
  onTestFinished(() => closeSync(writer));
  const controller = new AbortController();
  const reading = readText(path, 'pipe', controller.signal);
  controller.abort();
  await expect(reading).rejects.toMatchObject({ code: 'interrupted' });
});

test('refuses a pipe with no writer, a socket and a device, and takes /dev/null for an empty file', async () => {
  const socket = join(folder(), 's');
  const server = createServer().listen(socket);
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  await expect(readText(pipe(), '.env')).rejects.toThrow('.env: is a pipe that nothing writes to');
  await expect(readText(socket, '.env')).rejects.toThrow('.env: is a socket, not a file');
  await expect(readText('/dev/zero', '.env')).rejects.toThrow('.env: is a device, not a file');
  expect(await readText('/dev/null', '.env')).toBe('');
});

test.each([
  ['Dockerfile', { build: {} }],
  ['.dockerignore', { build: { dockerfileInline: 'FROM busybox' } }],
  ['token', { build: { dockerfileInline: 'FROM busybox', secrets: { token: { file: 'token' } } } }],
  ['key', { files: [{ path: '/key', source: './key', secret: true }] }],
  ['pctl.shop.json', {}],
])('refuses a pipe as %s', async (name, settings) => {
  const w = world();
  pipe(w.cwd, name);
  await expect(plan(w.options({ web: service('1', settings) }))).rejects.toThrow(/is a pipe, not a file/);
});
