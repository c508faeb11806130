import { randomBytes } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { buildImage, execIn, inspectImage, transferImage } from '@pctl/engine';
import { expect, test } from 'vitest';
import { folder, forwarder, imageName, listen, open, start, unique } from '../docker/engine-support';

const TMPDIR = folder({}, 'pctl');
const local = await open({ TMPDIR });
const remote = await open({}, { ssh: { host: 'deploy@remote', sudo: true } });

function project(size, Dockerfile = 'FROM busybox\nCOPY big /\nCOPY line /') {
  const dir = folder({ Dockerfile, big: randomBytes(size) });
  return async (line) => {
    writeFileSync(join(dir, 'line'), line);
    const tag = imageName([local, remote]);
    await buildImage(local, {}, { dir, tags: [tag] });
    return tag;
  };
}

test('a one-line change on top of a 50 MB image sends under 1 MB', async () => {
  const release = project(50_000_000);
  const lines = [];
  const first = await transferImage(local, remote, await release('one'), { onProgress: (line) => lines.push(line) });
  expect(first.bytes).toBeGreaterThan(50_000_000);
  expect(lines).toContainEqual(expect.stringMatching(/^sending \d+%, [\d.]+ [kM]B$/));

  const Image = await release('two');
  const { bytes } = await transferImage(local, remote, Image, {});
  expect(bytes).toBeLessThan(1_000_000);
  const { id } = await start(remote, ['sleep', '600'], { Image });
  expect((await execIn(remote, id, ['sh', '-c', 'cat /line; wc -c </big'])).output).toBe('two50000000\n');

  const renamed = imageName([local, remote]);
  await local.docker.getImage(Image).tag({ repo: renamed });
  const again = await transferImage(local, remote, renamed, {});
  const [ours, theirs] = [await inspectImage(local, Image), await inspectImage(remote, Image)];
  // Engines with different image stores know one image by different ids, and then its manifest is sent.
  expect(again.bytes).toBeLessThanOrEqual(ours.Id === theirs.Id ? 0 : 5000);
  expect((await inspectImage(remote, renamed)).Id).toBe(theirs.Id);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test('the whole archive follows when the engine turns down a partial one', async () => {
  const tag = await project(2_000_000)('one');
  // The server is said to have all layers but the last, as if they had been pruned just after we asked.
  const { RootFS } = await inspectImage(local, tag);
  const claim = { RootFS: { Layers: RootFS.Layers.slice(0, -1) } };
  let loads = 0;
  await remote.withAddress(async (address) => {
    const front = createServer((incoming, response) => {
      const { method, url: path, headers } = incoming;
      if (path.endsWith('/images/json')) return response.end('[{"Id":"pruned"}]');
      if (path.endsWith('/pruned/json')) return response.end(JSON.stringify(claim));
      if (path.includes('/images/load')) loads++;
      const socketPath = address.replace('unix://', '');
      incoming.pipe(
        request({ socketPath, method, path, headers }, (reply) => reply.pipe(response.writeHead(reply.statusCode))).on(
          'error',
          () => response.destroy(),
        ),
      );
    });
    await transferImage(local, await open({ DOCKER_HOST: `tcp://127.0.0.1:${await listen(front)}` }), tag, {});
  });
  expect([loads, (await inspectImage(remote, tag)).RootFS]).toEqual([2, RootFS]);
});

test('an abort stops the transfer and leaves both engines usable', async () => {
  const tag = await project(20_000_000)('one');
  const abort = new AbortController();
  const onProgress = (line) => line.startsWith('sending') && abort.abort(new Error('enough'));
  await expect(transferImage(local, remote, tag, { signal: abort.signal, onProgress })).rejects.toThrow('enough');
  expect(await inspectImage(remote, tag)).toBeUndefined();
  expect((await transferImage(local, remote, tag, {})).bytes).toBeGreaterThan(20_000_000);
});

test('a connection that is cut during a transfer is reported, and the next transfer succeeds', async () => {
  const tag = await project(20_000_000)('one');
  await remote.withAddress(async (address) => {
    const relay = await forwarder({ path: address.replace('unix://', '') });
    const distant = await open({ DOCKER_HOST: `tcp://127.0.0.1:${relay.port}` });
    relay.cutAfterBytes = 1_000_000;
    await expect(transferImage(local, distant, tag, {})).rejects.toMatchObject({ code: 'unreachable' });
    expect((await transferImage(local, distant, tag, {})).bytes).toBeGreaterThan(20_000_000);
  });
});

test('a missing image is named', async () => {
  await expect(transferImage(local, remote, unique('absent'), {})).rejects.toThrow('build or pull it first');
});
