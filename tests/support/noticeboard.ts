import { chmodSync, cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'vitest';
import { project, root } from './project';
import { must } from './shell';

const ONCE = 'test -e "$0" || { "$@" && touch "$0"; }';

/** Publishes this machine's Node as the example's base image. No package registry is in reach, so its `npm` only copies. */
async function publishNode() {
  const files = mkdtempSync(join(tmpdir(), 'pctl-node-'));
  chmodSync(files, 0o755);
  for (const folder of ['etc', 'usr/local/bin']) mkdirSync(join(files, folder), { recursive: true });
  writeFileSync(join(files, 'etc/passwd'), 'root:x:0:0::/root:/bin/sh\nnode:x:1000:1000::/tmp:/bin/sh\n');
  writeFileSync(join(files, 'etc/group'), 'root:x:0:\nnode:x:1000:\n');
  writeFileSync(join(files, 'usr/local/bin/npm'), '#!/bin/sh\ncp -r /packages node_modules\n', { mode: 0o755 });
  cpSync(realpathSync(join(root, 'node_modules/postgres')), join(files, 'packages/postgres'), { recursive: true });

  const publish = [join(root, 'testbed/testbed'), 'image', 'node:24-alpine', 'CMD ["node"]', 'node', files];
  const published = join(process.env.TESTBED_DIR, 'node-published');
  await must('flock', [`${published}.lock`, 'sh', '-c', ONCE, published, ...publish]);
  rmSync(files, { recursive: true });
}

/** A project with a copy of `examples/noticeboard`. */
export async function noticeboard(context: Pick<TestContext, 'onTestFinished'>) {
  const p = project(context);
  cpSync(join(root, 'examples/noticeboard'), p.dir, { recursive: true });
  await publishNode();
  return Object.assign(p, {
    /** Changes the API, which tells its version at `/`. */
    setVersion: (version: string) =>
      p.write({ 'api/package.json': JSON.stringify({ ...JSON.parse(p.read('api/package.json')), version }) }),
  });
}

/** A visitor of the example. Any status but 200 throws. */
export function visitor(url: string) {
  async function request(path: string, body?: string | Buffer) {
    const response = await fetch(url + path, {
      method: body === undefined ? 'GET' : 'POST',
      headers: { connection: 'close' },
      body,
      signal: AbortSignal.timeout(20_000),
    });
    if (response.status !== 200) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response;
  }
  return {
    get: async (path: string) => (await request(path)).json(),
    post: async (path: string, body: string | Buffer) => (await request(path, body)).json(),
    download: async (path: string) => Buffer.from(await (await request(path)).arrayBuffer()),
  };
}
