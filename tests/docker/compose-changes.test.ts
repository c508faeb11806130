import { join } from 'node:path';
import { expect, test } from 'vitest';
import { local } from '../support/engines';
import { root } from '../support/project';
import { HTTPD } from '../support/services';
import { must } from '../support/shell';
import { composeProject, idle, LISTEN } from './compose-support';

const NOTHING = { replaced: [], restarted: [] };

test.concurrent('an edit replaces just the services that use what was edited', async (t) => {
  const p = composeProject(t);
  const write = (content: string, ARG: string) =>
    p.services(
      {
        config: idle({ configs: ['inline'] }),
        secret: idle({ secrets: ['key'] }),
        mount: idle({ volumes: ['./mounted.txt:/mounted.txt'] }),
        build: idle({ image: undefined, build: { context: 'app', args: { ARG } } }),
        bystander: idle({ depends_on: ['config', 'secret', 'mount', 'build'] }),
      },
      { configs: { inline: { content } }, secrets: { key: { file: 'key.txt' } } },
    );
  p.write({
    'key.txt': 'first',
    'mounted.txt': 'first',
    'app/Dockerfile': `FROM busybox\nARG ARG\nENV BUILT=$ARG STACK=${p.name}\n`,
  });
  write('first', 'first');
  await p.pctl('deploy');

  const edits = [
    ['config', () => write('second', 'first'), 'cat /inline'],
    ['secret', () => p.write({ 'key.txt': 'second' }), 'cat /run/secrets/key'],
    ['mount', () => p.write({ 'mounted.txt': 'second' }), 'cat /mounted.txt'],
    ['build', () => write('second', 'second'), 'echo $BUILT'],
  ] as const;
  for (const [service, edit, read] of edits) {
    edit();
    expect(await p.effectOf('deploy')).toEqual({ replaced: [service], restarted: [] });
    expect(await p.inside(service, 'sh', '-c', read)).toBe('second');
  }
  expect(await p.effectOf('deploy')).toEqual(NOTHING);
});

test.concurrent('a service follows the one whose namespaces, volumes or restart it is tied to', async (t) => {
  const p = composeProject(t);
  const write = (VERSION: number) =>
    p.services({
      base: idle({
        command: ['sh', '-c', `echo $$VERSION > /www/index.html; ${HTTPD}`],
        environment: { VERSION },
        network_mode: 'bridge',
        volumes: ['/www'],
      }),
      // Its ports are not its own, so the engine's check decides when it is ready.
      net: idle({ network_mode: 'service:base', healthcheck: { test: 'true', interval: '1s' } }),
      files: idle({ volumes_from: ['base:ro'] }),
      link: idle({ network_mode: 'bridge', links: ['base:other'] }),
      restarts: idle({ depends_on: { base: { condition: 'service_started', restart: true } } }),
      stays: idle({ depends_on: ['base'] }),
    });
  const expectServing = async (version: string) => {
    expect(await p.inside('net', 'wget', '-qO-', 'http://127.0.0.1')).toBe(version);
    expect(await p.inside('link', 'wget', '-qO-', 'http://other')).toBe(version);
    expect(await p.inside('files', 'sh', '-c', 'touch /www/file || cat /www/index.html')).toBe(version);
  };
  write(1);
  await p.pctl('deploy');
  write(2);
  expect(await p.effectOf('deploy')).toEqual({ replaced: ['base', 'files', 'link', 'net'], restarted: ['restarts'] });
  await expectServing('2');
  expect(await p.effectOf('restart', 'base')).toEqual({
    replaced: [],
    restarted: ['base', 'files', 'link', 'net', 'restarts'],
  });
  await expectServing('2');
  expect(await p.effectOf('deploy')).toEqual(NOTHING);
});

test.concurrent('a check that passes before its port listens does not release dependants', async (t) => {
  const p = composeProject(t);
  p.services({
    // Like a database image, it first answers on loopback alone.
    db: idle({
      command: ['sh', '-c', `echo up > /www/index.html; timeout 2 httpd -f -p 127.0.0.1:80 -h /www; ${HTTPD}`],
      expose: [80],
      healthcheck: { test: 'true', interval: '30s' },
    }),
    app: idle({
      command: ['sh', '-c', `wget -qO /answer http://db || exit; ${LISTEN}`],
      healthcheck: { test: 'test -s /answer' },
      depends_on: { db: { condition: 'service_healthy' } },
    }),
  });
  await p.pctl('deploy');
  expect(await p.inside('app', 'cat', '/answer')).toBe('up');
});

test.concurrent('service_started does not wait for health', async (t) => {
  const p = composeProject(t);
  const shared = { volumes: ['flags:/flags'] };
  p.services(
    {
      first: idle({ ...shared, healthcheck: { test: 'test -e /flags/second' } }),
      second: idle({ ...shared, command: ['sh', '-c', `touch /flags/second; ${LISTEN}`], depends_on: ['first'] }),
    },
    { volumes: { flags: null } },
  );
  await p.pctl('deploy', '--timeout', '60s');
  expect(await p.running()).toEqual(['first', 'second']);
});

test.concurrent('a job that exits 0 is a success, and one that exits 1 fails the deploy', async (t) => {
  const p = composeProject(t);
  const write = (version: number, status: number) =>
    p.services(
      {
        migrate: {
          image: 'busybox',
          command: ['sh', '-c', `sleep 0.5; echo ${version} | tee -a /data/log | sed s/^/step-/; exit ${status}`],
          volumes: ['data:/data'],
        },
        app: idle({
          command: ['sh', '-c', `cp /data/log /seen-by-${version}; ${LISTEN}`],
          volumes: ['data:/data:ro'],
          depends_on: { migrate: { condition: 'service_completed_successfully' } },
        }),
      },
      { volumes: { data: null } },
    );
  write(1, 0);
  await p.pctl('deploy');
  expect(await p.effectOf('deploy')).toEqual(NOTHING);
  expect(await p.effectOf('restart')).toEqual({ replaced: [], restarted: ['app'] });
  await p.pctl('stop');
  await p.pctl('start');
  expect(await p.inside('app', 'cat', '/seen-by-1')).toBe('1');

  const { Id } = await local.inspect(`${p.name}-app`);
  write(2, 1);
  const { code, all } = await p.attempt('deploy');
  expect(code).toBe(1);
  expect(all).toMatch(/migrate.*exited.*1/);
  expect(all).toContain('step-2');
  expect(await local.inspect(`${p.name}-app`)).toMatchObject({ Id, State: { Running: true } });
});

test.concurrent('a service behind an inactive profile is left alone, and an orphan is kept until told', async (t) => {
  const p = composeProject(t);
  p.services({ app: idle(), debug: idle({ profiles: ['debug'] }), other: idle({ profiles: ['other'] }) });
  p.write({ 'db.yaml': { services: { db: idle() } } });
  await p.pctl('deploy', '-c', 'compose.yaml', '-c', 'db.yaml', '--profile', 'debug');
  expect(await p.running()).toEqual(['app', 'db', 'debug']);

  expect((await p.pctl('deploy')).all).toMatch(/db.*--remove-orphans/);
  expect(await p.running()).toEqual(['app', 'db', 'debug']);
  await p.pctl('deploy', '--remove-orphans');
  expect(await local.containers(p.name)).toEqual([`${p.name}-app`, `${p.name}-debug`]);
  await p.pctl('stop');
  expect(await p.running()).toEqual(['debug']);
  await p.pctl('deploy', 'other');
  await p.pctl('stop', 'debug');
  expect(await p.running()).toEqual(['other']);
});

test.concurrent('recent settings are honoured, or refused where the engine would drop them in silence', async (t) => {
  const p = composeProject(t);
  const volumes = [
    { type: 'bind', source: '/mnt', target: '/mnt', read_only: true, bind: { recursive: 'readonly' } },
    { type: 'image', source: `${p.name}/files:1`, target: '/image' },
  ];
  const mac = '02:00:00:00:00:01';
  const networks = { default: { priority: 1 }, six: { mac_address: mac, interface_name: 'six0' } };
  const six = { enable_ipv4: false, enable_ipv6: true };
  p.services({ app: idle({ volumes, networks, annotations: ['a=b'] }) }, { networks: { six } });
  if ((await local.version()) < 28) {
    const { code, stderr } = await p.attempt('deploy');
    expect(code).toBe(1);
    for (const what of ['annotations', 'a MAC address', 'a recursively read-only mount', 'a network without IPv4'])
      expect(stderr).toContain(`too old for ${what}`);
    return;
  }
  await must(join(root, 'testbed/testbed'), ['image', `${p.name}/files:1`, 'CMD ["sh"]']);
  await p.pctl('deploy');
  expect(await p.inside('app', 'cat', '/sys/class/net/six0/address', '/image/www/index.html')).toBe(`${mac}\nok`);
  expect((await local.inspect(`${p.name}-app`)).HostConfig.Annotations).toEqual({ a: 'b' });
});

test.concurrent('a changed network is made anew, and an external one must exist', async (t) => {
  const p = composeProject(t);
  const write = (back: object) =>
    p.services(
      { a: idle({ networks: ['back'] }), b: idle({ networks: ['back', 'default'] }), c: idle() },
      { networks: { back } },
    );
  write({ external: true, name: `${p.name}-absent` });
  expect(await p.attempt('deploy')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`docker network create ${p.name}-absent`),
  });
  expect(await local.traces(p.name)).toEqual([]);

  write({});
  await p.pctl('deploy');
  expect(await p.inside('c', 'sh', '-c', 'ping -c1 b > /dev/null && ! grep -c eth1 /proc/net/dev')).toBe('0');
  write({ internal: true });
  expect(await p.effectOf('deploy')).toEqual({ replaced: ['a', 'b'], restarted: [] });
  expect(await local.inspect(`${p.name}_back`)).toMatchObject({ Internal: true });
  expect(await p.inside('a', 'ping', '-c1', 'b')).toContain('1 packets received');
});
