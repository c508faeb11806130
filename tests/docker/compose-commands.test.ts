import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { follow } from '../support/docs';
import { local } from '../support/engines';
import { root } from '../support/project';
import { composeWeb, get } from '../support/services';
import { freePort, must } from '../support/shell';
import { composeProject, idle } from './compose-support';

test.concurrent('deploy SERVICE, restart, stop and start touch what they name, and what that needs', async (t) => {
  const p = composeProject(t);
  p.services({ db: idle(), web: idle({ depends_on: ['db'] }), worker: idle(), off: idle({ scale: 0 }) });
  expect(await p.attempt('stop')).toMatchObject({ code: 1, stderr: expect.stringContaining('is not deployed') });
  expect(await p.effectOf('deploy', 'web')).toEqual({ replaced: ['db', 'web'], restarted: [] });
  expect(await p.effectOf('deploy')).toEqual({ replaced: ['worker'], restarted: [] });
  expect(await p.effectOf('deploy', 'web', '--force')).toEqual({ replaced: ['web'], restarted: [] });
  expect((await p.attempt('plan', '--exit-code')).code).toBe(0);
  expect(await p.effectOf('restart', 'db')).toEqual({ replaced: [], restarted: ['db'] });
  await p.pctl('stop', 'db');
  expect(await p.running()).toEqual(['web', 'worker']);
  await p.pctl('stop');
  expect(await p.effectOf('start', 'web')).toEqual({ replaced: [], restarted: ['db', 'web'] });
  expect(await p.effectOf('deploy')).toEqual({ replaced: [], restarted: ['worker'] });
  expect(await p.attempt('restart', 'wbe')).toMatchObject({ code: 1, stderr: expect.stringContaining('"web"') });
});

test.concurrent("run has the service's settings, and passes on input, output and status", async (t) => {
  const p = composeProject(t);
  const port = await freePort();
  const data = { volumes: ['data:/data'], depends_on: ['db'] };
  p.services(
    {
      db: composeWeb('from db'),
      web: composeWeb('from web', { ...data, ports: [`${port}:80`], secrets: ['key'] }),
      tool: { ...data, image: 'busybox', profiles: ['tools'], entrypoint: ['cat'], command: ['/data/file'] },
    },
    { volumes: { data: null }, secrets: { key: { environment: 'KEY' } } },
  );
  p.write({ '.env': 'KEY=opens' });
  const early = await p.pctl('run', 'web', '--yes', '--', 'echo', '$TEXT; --help');
  expect(early).toMatchObject({ stdout: '$TEXT; --help\n', stderr: expect.stringContaining('pctl deploy db') });

  await p.pctl('deploy');
  await p.pctl('stop', 'db');
  const script = 'cat > /data/file; wget -qO- http://db; echo " $TEXT $(cat /run/secrets/key)"; exit 3';
  const ran = await p.start(['run', 'web', '--', 'sh', '-c', script], { input: 'typed' }).ended;
  expect(ran).toMatchObject({ code: 3, stdout: 'from db from web opens\n' });
  expect((await p.pctl('run', 'tool', '--yes')).stdout).toBe('typed');
  expect(await get(port)).toBe('from web');
  expect(await local.lines('ps', '-a', '--filter', `name=${p.name}`, '--format', '{{.Names}}')).toEqual([
    `${p.name}-db`,
    `${p.name}-web`,
  ]);
});

test.concurrent('the compose commands take a file of any name, from any folder', async (t) => {
  const p = composeProject(t);
  const port = await freePort();
  const file = 'deploy/my stack.yml';
  const name = ['--app-name', `${p.name}-app`];
  p.write({
    [file]: { services: { web: composeWeb('${GREETING:-hello} ${WHO}', { ports: [`${port}:80`] }) } },
    'deploy/.env': 'GREETING=hi\n',
    'compose.yaml': { services: {} },
  });
  p.deployments = [['-c', file, '--name', name[1]]];

  const checked = await p.start(['compose', 'validate', file], { env: { DOCKER_HOST: `unix://${p.dir}/none.sock` } })
    .ended;
  expect(checked).toMatchObject({ code: 0, stderr: expect.stringContaining('WHO is not set') });
  expect(checked.stdout).toMatch(new RegExp(`web +busybox +${port}:80`));

  const theirs = JSON.parse(await p.compose('-f', file, 'config', '--format', 'json'));
  expect(JSON.parse((await p.pctl('compose', 'config', file, '--format', 'json')).stdout)).toEqual(theirs);
  p.write({ 'deploy/printed.yaml': (await p.pctl('compose', 'config', file)).stdout });
  expect(JSON.parse(await p.compose('-f', 'deploy/printed.yaml', 'config', '--format', 'json'))).toEqual(theirs);

  await p.pctl('compose', 'deploy', file, ...name, '--var', 'WHO=you');
  expect(await get(port)).toBe('hi you');
  expect(await local.containers(name[1])).toEqual([`${name[1]}-web`]);
});

test.concurrent('--var beats the environment, which beats --env-file, which stands in for .env', async (t) => {
  const p = composeProject(t);
  p.services({ app: idle({ environment: { SEEN: '$A $B $C ${D:-default}' } }) });
  p.write({ '.env': 'A=dot\nB=dot\nC=dot\nD=dot\n', 'other.env': 'A=file\nB=file\nC=file\n' });
  const { code } = await p.start(['deploy', '--env-file', 'other.env', '--var', 'A=flag'], {
    env: { A: 'shell', B: 'shell' },
  }).ended;
  expect(code).toBe(0);
  expect(await p.variable('app', 'SEEN')).toBe('flag shell file default');
});

test.concurrent('an environment of x-pctl is a deployment of its own', async (t) => {
  const p = composeProject(t);
  const staging = {
    name: `${p.name}-staging`,
    files: ['compose.yaml', 'staging.yaml'],
    env_file: 'staging.env',
    profiles: 'seed',
  };
  p.services(
    {
      app: idle({ environment: ['STAGE=${STAGE:-main}'] }),
      seed: { image: 'busybox', command: 'true', profiles: ['seed'], 'x-pctl': { job: true } },
    },
    { 'x-pctl': { provider: 'docker', environments: { staging } } },
  );
  p.write({ 'staging.env': 'STAGE=staging', 'staging.yaml': { services: { app: { environment: ['MORE=1'] } } } });
  p.deployments.push(['--env', 'staging']);
  await p.pctl('deploy');
  expect(await p.effectOf('deploy', '--env', 'staging')).toEqual({ replaced: [], restarted: [] });
  expect(await local.containers(staging.name)).toEqual([`${staging.name}-app`, `${staging.name}-seed`]);
  expect((await p.pctl('exec', '--env', 'staging', 'app', '--', 'sh', '-c', 'echo $STAGE $MORE')).stdout).toBe(
    'staging 1\n',
  );
  await p.pctl('destroy', '--env', 'staging');
  expect(await local.containers(staging.name)).toEqual([]);
  expect(await p.variable('app', 'STAGE')).toBe('main');
});

test.concurrent('a script deploys a Compose file', async (t) => {
  const p = composeProject(t);
  p.services({ app: idle({ environment: ['GIVEN'] }) });
  const core = pathToFileURL(join(root, 'packages/core/dist/index.js'));
  p.write({
    'script.mjs': `import { deploy } from '${core}';\nawait deploy({ config: 'compose.yaml', vars: { GIVEN: 'by a script' } });`,
  });
  expect(await must(process.execPath, ['script.mjs'], { cwd: p.dir })).toBe('');
  expect(await p.variable('app', 'GIVEN')).toBe('by a script');
  expect(await p.effectOf('deploy', '--var', 'GIVEN=by a script')).toEqual({ replaced: [], restarted: [] });
});

test.concurrent('docs/compose.md works as written', async (t) => {
  const p = composeProject(t);
  p.deployments.push(['--env', 'staging']);
  expect(
    await follow('docs/compose.md', p, { shop: p.name, 8080: await freePort(), 8081: await freePort() }),
  ).toBeGreaterThan(0);
});

const SAVED = {
  'compose.yaml': `services:
  app:
    image: busybox:\${TAG}
    env_file: app.env
    configs: [text]
    healthcheck: {test: "true"}
    command:
      - sh
      - -c
      - |
        trap "exit 0" TERM
        httpd -f & wait
configs:
  text:
    content: |
      é
`,
  '.env': 'TAG=latest\n',
  'app.env': 'A="two\nlines"\nB=é\n',
  'pctl.yaml': `name: NAME-own
services:
  app:
    image: busybox
    provider: {name: docker}
    scale: {replica: 1}
    health: {command: "true", interval: 30}
    command: |
      trap "exit 0" TERM
      httpd -f & wait
`,
};

test.concurrent.for(['compose.yaml', 'pctl.yaml'])(
  'CRLF and a BOM change nothing for %s, and UTF-16 is named',
  async (main, t) => {
    const p = composeProject(t);
    const save = (change, only?: string) =>
      p.write(
        Object.fromEntries(
          Object.entries(SAVED).map(([name, text]) => [
            name,
            (name === (only ?? name) ? change : String)(text.replace('NAME', p.name)),
          ]),
        ),
      );
    p.deployments = [['-c', main]];
    save(String);
    await p.pctl('deploy', '-c', main);
    save((text) => `\ufeff${text.replaceAll('\n', '\r\n')}`);
    expect((await p.attempt('plan', '-c', main, '--exit-code')).code).toBe(0);
    for (const name of main === 'pctl.yaml' ? [main] : [main, '.env', 'app.env']) {
      save((text) => Buffer.from(`\ufeff${text}`, 'utf16le'), name);
      const { code, stderr } = await p.attempt('deploy', '-c', main);
      expect([code, stderr.includes(`${name}:`), stderr.includes('UTF-16')]).toEqual([1, true, true]);
    }
    save(String);
  },
);
