import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { local } from '../support/engines';
import { project, uniqueName } from '../support/project';
import { composeWeb, HTTPD, IDLE, web } from '../support/services';

const put = (p, service: string, path: string) =>
  p.pctl('exec', service, '--', 'sh', '-c', `echo ${path} > ${path}/file`);
const read = async (p, service: string, path: string) =>
  (await p.attempt('exec', service, '--', 'cat', `${path}/file`)).stdout.trim();

test.concurrent("carries anonymous volumes over, the image's own too, and also after a destroy", async (t) => {
  const p = project(t);
  p.write({ Dockerfile: `FROM busybox\nENV STACK=${p.name}\nVOLUME /var/db/data\n` });
  const write = (text: string) =>
    p.stack({
      db: web(text, { image: './Dockerfile', volumes: [{ path: '/cache', anonymous: true }, { path: '/var/db' }] }),
    });
  write('one');
  expect((await p.pctl('deploy')).stderr).toContain('the image declares VOLUME /var/db/data');
  for (const path of ['/cache', '/var/db/data']) await put(p, 'db', path);
  write('two');
  await p.pctl('deploy');
  const { all } = await p.pctl('destroy');
  const volumes = await local.volumes(p.name);
  expect(volumes).toHaveLength(3);
  for (const volume of volumes) expect(all).toContain(volume);
  await p.pctl('deploy');
  for (const path of ['/cache', '/var/db/data']) expect(await read(p, 'db', path)).toBe(path);
});

test.concurrent('ties each volume to its path, not to its place in the list', async (t) => {
  const p = project(t);
  const mount = async (...paths: string[]) => {
    p.stack({ app: web('a', { volumes: paths.map((path) => ({ path })) }) });
    await p.pctl('deploy');
  };
  await mount('/a', '/b');
  for (const path of ['/a', '/b']) await put(p, 'app', path);
  await p.pctl('destroy');
  await mount('/c', '/b', '/a');
  expect(await Promise.all(['/a', '/b', '/c'].map((path) => read(p, 'app', path)))).toEqual(['/a', '/b', '']);
});

test.concurrent('never lets old and new write to one volume at once', async (t) => {
  const p = project(t);
  const command =
    'echo start >> /data/log; trap "sleep 1; echo end >> /data/log; exit 0" TERM; httpd -f -p 80 -h /www & wait';
  for (const [name, text] of [
    ['app', 'one'],
    ['app', 'two'],
    ['renamed', 'two'],
  ]) {
    p.stack(
      { [name]: web(text, { command, order: 'start-first', volumes: [{ path: '/data', volume: 'shared' }] }) },
      { volumes: { shared: {} } },
    );
    await p.pctl('deploy');
  }
  expect(await local.docker('exec', `${p.name}-renamed`, 'cat', '/data/log')).toBe('start\nend\nstart\nend\nstart');
});

test.concurrent('refuses to put an empty volume in place of data', async (t) => {
  const p = project(t);
  const write = (service: string, volume: string, path = '/data') =>
    p.write({
      'compose.yaml': {
        services: { [service]: composeWeb('a', { volumes: [`${volume}:${path}`, '/anonymous'] }) },
        volumes: { [volume]: {} },
      },
    });
  const refused = async () => {
    const { code, stderr } = await p.attempt('deploy');
    expect(code).toBe(1);
    expect(stderr).toContain('--allow-empty-volume');
  };
  write('db', 'old');
  await p.pctl('deploy');
  await put(p, 'db', '/data');
  const [ids, volumes] = [await local.ids(p.name), await local.volumes(p.name)];

  for (const [service, volume, path] of [
    ['db', 'new'],
    ['db', 'new', '/elsewhere'],
    ['database', 'old'],
  ]) {
    write(service, volume, path);
    await refused();
  }
  expect([await local.ids(p.name), await local.volumes(p.name)]).toEqual([ids, volumes]);

  write('db', 'new');
  await p.pctl('destroy');
  await local.docker(
    'volume',
    'create',
    '--label',
    'managed-by=pctl',
    '--label',
    `pctl-stack=${p.name}`,
    `${p.name}_new`,
  );
  await refused();
  await p.pctl('deploy', '--allow-empty-volume');
  expect(await read(p, 'db', '/data')).toBe('');
  write('db', 'old');
  await p.pctl('deploy');
  expect(await read(p, 'db', '/data')).toBe('/data');
});

test.concurrent("refuses a change from a checkout that lacks the service's data folder", async (t) => {
  const p = project(t);
  const write = (into, text: string) =>
    into.stack({ db: web(text, { volumes: [{ path: '/data', source: './data' }] }) });
  write(p, 'one');
  await p.pctl('deploy');
  await put(p, 'db', '/data');
  expect((await p.json('plan')).changes).toBe(false);

  const clone = project(t, p.name);
  write(clone, 'two');
  clone.write({ 'data/.gitkeep': '' });
  expect((await clone.attempt('deploy')).stderr).toContain('--allow-empty-volume');
  cpSync(`${p.dir}/data`, `${clone.dir}/data`, { recursive: true });
  await clone.pctl('deploy');
  await clone.pctl('destroy', '--volumes', '--yes');
  expect(clone.read('data/file')).toBe('/data\n');
});

test.concurrent('deletes volumes only when told twice, and never an external one', async (t) => {
  const p = project(t);
  const external = uniqueName();
  await local.docker('volume', 'create', external);
  t.onTestFinished(() => local.docker('volume', 'rm', external).then());
  p.stack(
    { db: web('a', { volumes: [{ path: '/data' }, { path: '/shared', volume: 'shared' }] }) },
    { volumes: { shared: { name: external, external: true } } },
  );
  await p.pctl('deploy');
  expect(await p.attempt('destroy', '--volumes')).toMatchObject({ code: 1, stderr: expect.stringContaining('--yes') });
  expect(await local.containers(p.name)).toHaveLength(1);
  await p.pctl('destroy', '--volumes', '--yes');
  expect(await local.traces(p.name)).toEqual([]);
  expect(await local.traces(external)).toEqual([external]);
  await p.pctl('destroy');
});

test.concurrent('replaces only what carries its own labels', async (t) => {
  const name = uniqueName();
  const [long, short] = [project(t, `${name}-b`), project(t, name)];
  long.stack({ c: web('long', { volumes: [{ path: '/data' }] }) });
  await long.pctl('deploy');
  const ids = await local.ids(long.name);
  short.stack({ 'b-c': web('short', { volumes: [{ path: '/data' }] }) });
  expect((await short.attempt('deploy')).stderr).toContain(`taken by a container of stack "${long.name}"`);
  await short.pctl('destroy', '--volumes', '--yes');
  expect([await local.ids(long.name), await local.volumes(long.name)]).toEqual([ids, [`${name}-b-c-storage`]]);

  await long.pctl('destroy');
  expect((await short.attempt('deploy')).stderr).toContain(`belongs to stack "${long.name}"`);

  short.write({ Dockerfile: `FROM busybox\nLABEL pctl-helper=front pctl-owner=${long.name}\n` });
  short.stack({ app: web('a', { image: './Dockerfile' }) });
  expect((await short.attempt('deploy')).stderr).toContain('The image has the label pctl-helper');

  const stranger = await local.docker('run', '-d', '--name', `${name}-app`, 'busybox', 'sh', '-c', IDLE);
  t.onTestFinished(() => local.docker('rm', '-f', stranger).then());
  short.stack({ app: { command: HTTPD } });
  expect(await short.attempt('deploy')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`The name ${name}-app is taken`),
  });
  expect((await local.inspect(stranger)).State.Running).toBe(true);
});

test.concurrent("refuses another project's stack when the name came from the folder", async (t) => {
  const first = project(t);
  const [second, loose] = [project(t, first.name), project(t, first.name)];
  for (const [p, text] of [
    [first, 'first'],
    [second, 'second'],
    [loose, 'loose'],
  ] as const)
    p.write({ 'compose.yaml': { services: { app: composeWeb(text) } } });
  await first.commit();
  await second.commit();
  await first.pctl('deploy');
  for (const command of ['deploy', 'destroy', 'stop']) {
    expect(await second.attempt(command)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/another project.*--name/),
    });
  }
  expect(await loose.attempt('deploy')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/cannot tell.*--name/),
  });
  expect(await local.docker('exec', `${first.name}-app`, 'cat', '/www/index.html')).toBe('first');
});

test.concurrent('refuses to let a renamed Compose service write beside its old self', async (t) => {
  const p = project(t);
  const write = (name: string) =>
    p.write({
      'compose.yaml': { services: { [name]: composeWeb('a', { volumes: ['data:/data'] }) }, volumes: { data: {} } },
    });
  write('db');
  await p.pctl('deploy');
  write('postgres');
  expect(await p.attempt('deploy')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/"db" has left the file and still writes.*--remove-orphans/),
  });
  await p.pctl('deploy', '--remove-orphans');
  expect(await local.containers(p.name)).toEqual([`${p.name}-postgres`]);
});

test.concurrent('spares a volume that it did not make, or that has since been declared external', async (t) => {
  const p = project(t);
  const spared = [`${p.name}-db-storage`, `${p.name}_named`];
  await local.docker('volume', 'create', spared[0]);
  const write = (text: string, named: object) =>
    p.stack(
      { db: web(text, { volumes: [{ path: '/data' }, { path: '/named', volume: 'named' }] }) },
      { volumes: { named } },
    );
  write('one', {});
  expect((await p.pctl('deploy')).stderr).toContain(`the volume ${spared[0]} was not made by pctl`);
  write('two', {});
  await p.pctl('deploy');
  write('two', { external: true, name: spared[1] });
  await p.pctl('destroy', '--volumes', '--yes');
  expect(await local.traces(p.name)).toEqual(spared);
  await local.docker('volume', 'rm', ...spared);
});

test.concurrent('runs a job again after a destroy that deleted only some of the data', async (t) => {
  const p = project(t);
  const volumes = [
    { path: '/a', volume: 'a' },
    { path: '/b', volume: 'b' },
  ];
  p.stack(
    {
      migrate: { job: true, command: 'echo schema > /a/file', volumes },
      db: web('a', { volumes, dependsOn: ['migrate'] }),
    },
    { volumes: { a: {}, b: {} } },
  );
  await p.pctl('deploy');
  const holder = await local.docker('create', '-v', `${p.name}_b:/b`, 'busybox');
  expect((await p.attempt('destroy', '--volumes', '--yes')).stderr).toContain('is in use');
  await local.docker('rm', holder);
  await p.pctl('deploy');
  expect(await read(p, 'db', '/a')).toBe('schema');
});
