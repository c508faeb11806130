import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { local } from '../support/engines';
import { project } from '../support/project';
import { CHECK, get, HTTPD, IDLE, web } from '../support/services';
import { freePort, must } from '../support/shell';

test.concurrent('replaces only the services whose image an edit changes', async (t) => {
  const p = project(t);
  const port = await freePort();
  const site = { image: './Dockerfile', command: HTTPD, health: CHECK, ports: [`${port}:80`] };
  const side = { image: './side/Dockerfile', command: HTTPD, health: CHECK };
  p.stack({ site, side });
  p.write({
    Dockerfile: 'FROM busybox\nCOPY . /www\n',
    'side/Dockerfile': 'FROM busybox\nCOPY side/page /www/index.html\n',
    'side/page': p.name,
    'src/index.html': 'one',
    '.dockerignore': 'notes\r\n*.log\r\n',
  });
  const first = await p.pctl('deploy');
  expect(first.stdout).toContain(`[docker] started "${p.name}-site"\n`);
  expect(first.stdout).toContain(`[docker] deployed "${p.name}-site" (1 replica)\n`);
  expect(first.stdout).toContain(`http://localhost:${port}`);
  expect(await get(port, '/src/')).toBe('one');
  const ids = await local.ids(p.name);

  p.write({ 'notes/today': 'ignored', 'debug.log': 'ignored', 'pctl.yaml': `# a comment\n${p.read('pctl.yaml')}` });
  const second = await p.pctl('deploy');
  for (const service of ['site', 'side'])
    expect(second.stdout).toContain(`[docker] "${p.name}-${service}" unchanged, skipping`);
  expect(await local.ids(p.name)).toEqual(ids);
  expect((await p.attempt('plan', '--exit-code')).code).toBe(0);

  const sideId = (await local.inspect(`${p.name}-side`)).Id;
  p.write({ 'src/index.html': 'two' });
  expect((await p.json('plan')).steps[0]).toMatchObject({
    service: 'site',
    action: 'replace',
    reasons: ['src/index.html changed'],
  });
  expect((await p.pctl('deploy')).stdout).toContain(`"${p.name}-side" unchanged, skipping`);
  expect(await get(port, '/src/')).toBe('two');
  expect((await local.inspect(`${p.name}-side`)).Id).toBe(sideId);
  expect((await p.json('plan')).changes).toBe(false);

  const { image } = p.state()[`${p.name}-site`];
  p.stack({ site: { ...site, env: { A: 'b' } }, side });
  await p.pctl('deploy');
  expect(p.state()[`${p.name}-site`].image).toBe(image);

  expect((await p.pctl('destroy')).stdout).toContain(`[docker] destroyed "${p.name}-site"`);
  expect(await local.traces(p.name)).toEqual([]);
  expect(await local.lines('images', '-q', image)).toEqual([]);
  expect(p.state()[`${p.name}-site`].destroyed).toBe(true);
  await p.pctl('deploy');
  expect(await get(port, '/src/')).toBe('two');
  expect(p.state()[`${p.name}-site`].destroyed).toBeUndefined();
});

test.concurrent('scales 1, 3, 1 with its data, and keeps the volume of a dropped service', async (t) => {
  const p = project(t);
  const id = `${p.name}-app`;
  const scaleTo = (replica: unknown) =>
    p.stack({ app: web('a', { scale: { replica }, volumes: [{ path: '/data' }] }) });
  scaleTo(1);
  await p.pctl('deploy');
  await p.pctl('exec', 'app', '--', 'sh', '-c', 'echo kept > /data/file');
  const first = (await local.inspect(id)).Id;

  scaleTo([2, 3]);
  expect((await p.pctl('deploy')).stdout).toContain(`deployed "${id}" (3 replicas)`);
  expect(await local.containers(p.name)).toEqual([`${id}-1`, `${id}-2`, `${id}-3`]);
  expect(await local.docker('exec', `${id}-3`, 'cat', '/data/file')).toBe('kept');
  expect(p.state()[id].replica).toBe(3);

  scaleTo(1);
  await p.pctl('deploy');
  expect(await local.containers(p.name)).toEqual([id]);
  expect((await local.inspect(id)).Id).toBe(first);

  scaleTo(0);
  await p.pctl('deploy');
  expect(await local.containers(p.name)).toEqual([]);
  expect((await p.json('plan')).changes).toBe(false);

  p.stack({});
  expect((await p.pctl('deploy')).stdout).toContain(`[docker] removed "${id}" (no longer in config)`);
  expect(p.state()).toEqual({});
  expect(await local.volumes(p.name)).toEqual([`${id}-storage`]);
  expect(await local.docker('run', '--rm', '-v', `${id}-storage:/data`, 'busybox', 'cat', '/data/file')).toBe('kept');
});

test.concurrent('gives a container its settings, and its environment byte for byte', async (t) => {
  const p = project(t);
  const value = `"double" 'single' $(id) \`id\` $HOME \\n\nsecond line: déjà vu, 日本語 `;
  const health = { ...CHECK, interval: 7, retries: 4, onfailure: 'stop' };
  p.stack({
    app: web('a', {
      env: { VALUE: value, FLAG: true },
      scale: { replica: 1, cpu: '250m', memory: '128Mi' },
      health,
      dependsOn: ['cache'],
    }),
    cache: { image: 'redis:7-alpine' },
  });
  p.write({ 'pctl.yaml': p.read('pctl.yaml').replace('FLAG: true', 'FLAG: true\n      VERSION: 1.10') });
  await p.pctl('deploy');

  expect((await p.pctl('exec', 'app', '--', 'sh', '-c', 'printf %s "$VALUE|$FLAG|$VERSION"')).stdout).toBe(
    `${value}|true|1.10`,
  );
  expect(
    (await p.pctl('exec', 'app', '--', 'sh', '-c', 'printf "PING\\r\\nQUIT\\r\\n" | nc cache 6379')).stdout,
  ).toContain('+PONG');
  const labels = { 'managed-by': 'pctl', 'pctl-stack': p.name, 'pctl-service': `${p.name}-app` };
  expect(await local.inspect(`${p.name}-app`)).toMatchObject({
    Config: { Labels: labels, Healthcheck: { Test: ['CMD-SHELL', CHECK.command], Interval: 7e9, Retries: 4 } },
    HostConfig: { NanoCpus: 25e7, Memory: 128 * 1024 * 1024, RestartPolicy: { Name: 'no' } },
  });
  expect((await local.inspect(`${p.name}-cache`)).HostConfig.RestartPolicy.Name).toBe('unless-stopped');
  expect(p.state()[`${p.name}-app`]).toEqual({
    provider: 'docker',
    image: 'busybox',
    labels,
    fingerprint: expect.stringMatching(/^[0-9a-f]{64}$/),
    registryUrl: null,
    pushedByPctl: false,
    hasPorts: false,
    host: 'local',
    replica: 1,
  });
});

test.concurrent('pushes a built image under its own tag, and looks for newer images only when asked', async (t) => {
  const p = project(t);
  const [repository, base] = [`10.99.0.1:5000/${p.name}/app`, `10.99.0.1:5000/${p.name}/base:1`];
  const build = (text: string) =>
    must('docker', ['build', '-q', '-t', base, '-'], { input: `FROM busybox\nENV BASE=${text}${p.name}\n` });
  await build('one');
  await local.docker('push', base);
  p.write({ Dockerfile: `FROM busybox\nENV STACK=${p.name}\n` });
  p.stack({ app: web('a', { image: './Dockerfile', registry: repository }), plain: web('b', { image: base }) });
  await p.pctl('deploy');
  const { tags } = await (await fetch(`http://10.99.0.1:5000/v2/${p.name}/app/tags/list`)).json();
  expect(tags.map((tag: string) => `${repository}:${tag}`)).toEqual([p.state()[`${p.name}-app`].image]);

  const old = (await local.inspect(base)).Id;
  await build('two');
  expect((await p.json('plan')).steps[1].reasons).toEqual([`${base} is now a different image`]);
  await local.docker('push', base);
  await local.docker('tag', old, base);
  expect((await p.json('deploy')).changed).toBe(false);
  expect((await p.pctl('deploy', '--pull')).stdout).toContain(`"${p.name}-app" unchanged, skipping`);
  expect(await local.docker('exec', `${p.name}-plain`, 'sh', '-c', 'echo $BASE')).toBe(`two${p.name}`);
  await p.pctl('rollback');
  expect(await local.docker('exec', `${p.name}-plain`, 'sh', '-c', 'echo $BASE')).toBe(`one${p.name}`);
});

test.concurrent('says in one sentence what to do about a port in use, a missing image and no engine', async (t) => {
  const [p, other] = [project(t), project(t)];
  const [port, taken] = [await freePort(), await freePort()];
  other.stack({ app: web('a', { ports: [`${port}:80`] }) });
  await other.pctl('deploy');
  const fails = async (service: object, env = {}) => {
    p.stack({ app: { command: IDLE, ...service } });
    const { code, stderr } = await p.start(['deploy'], { env }).ended;
    expect(code).toBe(1);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(await local.traces(p.name)).not.toContainEqual(expect.stringContaining('-app'));
    return stderr;
  };
  expect(await fails({ ports: [`${port}:80`] })).toContain(`Port ${port} is in use by the container ${other.name}-app`);

  const server = createServer().listen(taken);
  t.onTestFinished(() => void server.close());
  expect(await fails({ ports: [`${taken}:80`] })).toContain(
    `Port ${taken} is in use on this machine; stop what holds it, or give "app" another port\n`,
  );
  expect(await fails({ image: 'no-such-image:1' })).toMatch(/no-such-image:1.*; check .*\n$/);
  expect(await fails({}, { DOCKER_HOST: `unix://${tmpdir()}/${p.name}-none.sock` })).toContain('none.sock');
});

test.concurrent('stops, starts, restarts and runs one-off commands', async (t) => {
  const p = project(t);
  p.stack({
    db: web('db', { volumes: [{ path: '/data' }] }),
    app: web('app', { dependsOn: { db: { restart: true } } }),
  });
  await p.pctl('deploy');
  const ids = await local.ids(p.name);
  const states = async () =>
    (await p.json('status')).services.map(({ service, state }) => `${service} ${state}`).sort();
  const startedAt = async () => (await local.inspect(`${p.name}-app`)).State.StartedAt;

  await p.pctl('stop');
  expect(await states()).toEqual(['app stopped', 'db stopped']);
  await p.pctl('start', 'app');
  expect(await states()).toEqual(['app running', 'db running']);
  const before = await startedAt();
  await p.pctl('restart', 'db');
  expect(await startedAt()).not.toBe(before);

  const ran = await p.start(['run', 'db', '--', 'sh', '-c', 'cat > /data/file; wget -qO- http://app; exit 7'], {
    input: 'from stdin',
  }).ended;
  expect(ran).toMatchObject({ code: 7, stdout: 'app' });
  expect(await local.docker('exec', `${p.name}-db`, 'cat', '/data/file')).toBe('from stdin');
  expect(await local.ids(p.name)).toEqual(ids);
  expect(await local.traces(`${p.name}-db-run`)).toEqual([]);

  await p.pctl('deploy', 'app', '--force');
  expect((await local.ids(p.name)).filter((id) => ids.includes(id))).toEqual([
    (await local.inspect(`${p.name}-db`)).Id.slice(0, 12),
  ]);
});
