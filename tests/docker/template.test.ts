import { describe, it } from 'vitest';
import { follow } from '../support/docs';
import { local } from '../support/engines';
import { project } from '../support/project';
import { standIn } from '../support/server';
import { get, web } from '../support/services';
import { freePort } from '../support/shell';

function app(context) {
  const p = project(context);
  p.deployments = [['--name', p.name]];
  const flags = (vars) => ['--app-name', p.name, ...vars.flatMap((pair) => ['--var', pair])];
  return {
    ...p,
    deploy: (template, ...vars) => p.pctl('template', 'deploy', template, ...flags(vars)),
    refused: (template, ...vars) => p.attempt('template', 'deploy', template, ...flags(vars)),
    values: async (template) => (await p.json('template', 'values', template, ...flags([]))).values,
  };
}

describe.concurrent('templates', () => {
  it('redis keeps its password and its data until destroy --volumes', async (context) => {
    const { expect } = context;
    const p = app(context);
    const redis = (password, ...command) =>
      local.docker('exec', '-e', `REDISCLI_AUTH=${password}`, `${p.name}-redis`, 'redis-cli', ...command);
    const first = await p.deploy('redis', 'MAX_MEMORY=64mb');
    const { REDIS_PASSWORD: password } = await p.values('redis');
    expect(password).toMatch(/^[0-9a-f]{48}$/);
    expect(first.all + p.read(`pctl.${p.name}.json`)).not.toContain(password);
    expect(await redis('wrong', 'get', 'a')).toContain('NOAUTH');
    expect(await redis(password, 'set', 'a', 'kept')).toBe('OK');
    const { Id, HostConfig, Args } = await local.inspect(`${p.name}-redis`);
    expect(HostConfig.PortBindings ?? {}).toEqual({});
    expect(Args.join()).not.toContain(password);

    // From another folder, and without the variable.
    const elsewhere = project(context);
    const again = await elsewhere.json('template', 'deploy', 'redis', '--app-name', p.name);
    expect(again).toMatchObject({ changed: false, release: 1 });
    expect((await local.inspect(`${p.name}-redis`)).Id).toBe(Id);
    p.write({ '.env': 'OTHER=1' });
    expect((await p.json('status', '--name', p.name)).services).toMatchObject([{ state: 'running' }]);

    await p.pctl('destroy', '--name', p.name);
    await p.deploy('redis');
    expect(await redis(password, 'get', 'a')).toBe('kept');
    expect(await redis(password, 'config', 'get', 'maxmemory')).toContain(`${64 * 1024 * 1024}`);

    await p.pctl('destroy', '--name', p.name, '--volumes', '--yes');
    expect(await local.traces(p.name)).toEqual([]);
  });

  it('the static site serves its page, and then the files in its volume', async (context) => {
    const { expect } = context;
    const p = app(context);
    const port = await freePort();
    await standIn('nginx:1.30-alpine', 'nginx:alpine');
    await p.deploy('static', `PORT=${port}`, 'PAGE=<h1>Café ${env:HOME} $host</h1>');
    expect(await get(port)).toBe('<h1>Café ${env:HOME} $host</h1>');
    await local.docker('exec', `${p.name}-web`, 'sh', '-c', 'cd /srv/site; printf mine > index.html; echo x > .env');
    expect(await get(port)).toBe('mine');
    expect(await get(port, '/.env')).toContain('404');
  });

  it("a user's own file keeps one secret through a race, and a fixed value for its data", async (context) => {
    const { expect } = context;
    const p = app(context);
    const variables = { KEY: { generate: true }, OWNER: { required: true, fixed: true } };
    const service = { image: 'busybox', scale: { replica: 1 }, provider: { name: 'docker' } };
    const db = { ...service, ...web('${env:OWNER} ${env:KEY}'), volumes: [{ path: '/data' }] };
    p.write({ 'own.yaml': { name: 'own', 'x-template': { description: 'Mine', variables }, services: { db } } });

    await Promise.all([p.deploy('own.yaml', 'OWNER=ada'), p.deploy('own.yaml', 'OWNER=ada')]);
    const { KEY } = await p.values('own.yaml');
    expect(await local.docker('exec', `${p.name}-db`, 'cat', '/www/index.html')).toBe(`ada ${KEY}`);
    expect(await p.json('template', 'deploy', 'own.yaml', '--app-name', p.name)).toMatchObject({ release: 1 });

    const changed = await p.refused('own.yaml', 'OWNER=bob');
    expect([changed.code, changed.stderr]).toEqual([1, expect.stringContaining('OWNER: The data was set up')]);
    expect(await p.values('own.yaml')).toEqual({ KEY, OWNER: 'ada' });
  });

  it('docs/templates.md works as written', async (context) => {
    const p = app(context);
    const names = { 'my-cache': p.name, 'my-greeter': p.name };
    context.expect(await follow('docs/templates.md', p, names)).toBeGreaterThan(0);
  });
});
