import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { statusOf } from '../base/errors';
import { connectEngine } from './connect';
import { workloadOf } from './deadline';

const NEVER = 1e9;
const QUICK = {
  tickMs: 10,
  pingTicks: 2,
  silentTicks: 50,
  hurriedTicks: 20,
  restMs: 0,
  replyMs: 400,
  diskReplyMs: 400,
  hurriedReplyMs: 10,
};

/** An engine that answers pings, its version and what is in `replies`, and holds every other request. */
async function setUp({ onTestFinished }, timing = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'pctl-'));
  const replies = { '/_ping': 'OK', '/version': { ApiVersion: '1.41' } };
  const fake = { frozen: false, replies, held: new Map(), answered: [] as string[] };
  const server = createServer((request, response) => {
    const path = request.url.replace(/^\/v1.41|\?.*/g, '');
    if (fake.frozen || !(path in replies)) return void fake.held.set(path, response);
    fake.answered.push(path);
    response.end(JSON.stringify(replies[path]));
  });
  await once(server.listen(join(dir, 'docker.sock')), 'listening');
  const ctrlC = new AbortController();
  const options = { env: { DOCKER_HOST: `unix://${dir}/docker.sock` }, cwd: dir, signal: ctrlC.signal };
  const connect = () => connectEngine(options, { ...QUICK, ...timing });
  const engine = await connect();
  onTestFinished(async () => {
    await engine.close();
    server.close();
    rmSync(dir, { recursive: true });
  });
  const until = (condition: () => boolean) => vi.waitUntil(condition, { timeout: 20_000, interval: 10 });
  const answers = (path: string, count: number) =>
    until(() => fake.answered.filter((each) => each === path).length >= count);
  const reply = async (path: string, status: number, body = {}) => {
    await until(() => fake.held.has(path));
    fake.held.get(path).writeHead(status).end(JSON.stringify(body));
  };
  const docker = engine.api;
  return { fake, engine, docker, web: docker.getContainer('web'), connect, ctrlC, until, answers, reply };
}

const silent = { code: 'unreachable', message: expect.stringContaining('does not answer') };
const stuck = (request: string) => ({ code: 'unreachable', message: expect.stringContaining(`reply to ${request};`) });

test.concurrent('a frozen engine fails every kind of request, and serves again once it thaws', async (context) => {
  const { fake, engine, docker, web, connect, until } = await setUp(context, { replyMs: NEVER });
  const following = web.logs({ follow: true, stdout: true });
  await until(() => fake.held.size > 0);
  fake.held.get('/containers/web/logs').write('a line');
  const begun = text(await following);
  fake.frozen = true;
  const requests = [
    begun,
    docker.info(),
    web.stop(),
    web.wait(),
    docker.createImage({}, { fromImage: 'busybox' }),
    connect(),
  ];
  for (const outcome of await Promise.allSettled(requests)) expect(outcome).toMatchObject({ reason: silent });
  await expect(engine.withAddress(() => new Promise(() => undefined))).rejects.toMatchObject(silent);
  fake.frozen = false;
  expect(await docker.version()).toEqual({ ApiVersion: '1.41' });
});

test.concurrent('the requests that follow a failure do not each wait again', async (context) => {
  const { fake, docker } = await setUp(context, { replyMs: NEVER, restMs: NEVER });
  fake.frozen = true;
  await expect(docker.info()).rejects.toMatchObject(silent);
  await expect(docker.listImages()).rejects.toMatchObject(silent);
  expect(fake.held.has('/images/json')).toBe(false);
});

test.concurrent('long requests go on for as long as the engine answers', async (context) => {
  const { fake, docker, web, answers, reply } = await setUp(context);
  fake.replies['/containers/web/json'] = { Config: { StopTimeout: 3600 } };
  const requests = Promise.all([web.stop(), web.wait(), docker.createImage({}, { fromImage: 'busybox' }).then(text)]);
  await answers('/containers/web/json', 5);
  await Promise.all([
    reply('/containers/web/stop', 204),
    reply('/containers/web/wait', 200),
    reply('/images/create', 200),
  ]);
  expect(await requests).toHaveLength(3);
});

test.concurrent('a request that an engine never answers fails, though its pings succeed', async (context) => {
  const { fake, docker, web } = await setUp(context);
  fake.replies['/containers/db/json'] = { Config: { StopTimeout: 0 } };
  const outcomes = await Promise.allSettled([
    docker.info(),
    web.remove(),
    web.logs({ follow: true }),
    docker.getContainer('db').stop(),
    web.stop(),
    web.wait(),
  ]);
  const requests = ['GET /info', 'DELETE /containers/web', 'GET /containers/web/logs', 'POST /containers/db/stop'];
  expect(outcomes).toMatchObject(
    [...requests, 'GET /containers/web/json', 'GET /containers/web/json'].map((each) => ({ reason: stuck(each) })),
  );
  expect(fake.answered).toContain('/_ping');
});

test.concurrent('Ctrl-C shortens the wait for a frozen engine', async (context) => {
  const { fake, web, ctrlC } = await setUp(context, { silentTicks: NEVER, replyMs: NEVER });
  fake.frozen = true;
  const waiting = web.wait();
  ctrlC.abort();
  await expect(waiting).rejects.toMatchObject(silent);
});

test.concurrent('Ctrl-C shortens the wait for a stuck request, but not for those of the revert', async (context) => {
  const { docker, web, ctrlC, fake, until, answers, reply } = await setUp(context, { replyMs: NEVER });
  const before = docker.info();
  await until(() => fake.held.has('/info'));
  ctrlC.abort();
  const after = web.inspect();
  await expect(before).rejects.toMatchObject(stuck('GET /info'));
  await answers('/_ping', 5);
  await reply('/containers/web/json', 200, { Id: 'web' });
  expect(await after).toEqual({ Id: 'web' });
});

test.concurrent("a refusal gives the engine's words, and a full disk a way out", async (context) => {
  const { docker, web, reply } = await setUp(context, { replyMs: NEVER });
  const failures = Promise.all([web.start(), docker.createVolume({})].map((request) => request.catch((e) => e)));
  await reply('/containers/web/start', 500, { message: 'cgroups are broken' });
  await reply('/volumes/create', 500, { message: 'mkdir /var/lib/docker/volumes/a: no space left on device' });
  const [broken, full] = await failures;
  expect(broken.message).toMatch(/^The Docker engine at unix:\S+ answered: cgroups are broken$/);
  expect(statusOf(broken)).toBe(500);
  expect(full).toMatchObject({ code: 'full', message: expect.stringMatching(/is full.*pctl destroy/s) });
});

test.each([
  ['POST /images/create?', 'transfer'],
  ['POST /images/load?', 'transfer'],
  ['POST /images/example.com/a/b:1/push?', 'transfer'],
  ['GET /images/a/b/get', 'transfer'],
  ['POST /containers/a/restart?', 'stop'],
  ['POST /containers/create?', 'disk'],
  ['DELETE /volumes/a', 'disk'],
  ['POST /volumes/create?', 'ordinary'],
  ['POST /containers/a/attach?stream=1', 'ordinary'],
])('%s is a request of kind %s', (request, workload) => {
  const [method, path] = request.split(' ');
  expect(workloadOf({ method, path })).toBe(workload);
});
