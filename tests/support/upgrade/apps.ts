// A template's app and a server's app, which the released pctl deploys twice and today's takes over.
import { join } from 'node:path';
import type { ExpectStatic, TestContext } from 'vitest';
import { stringify } from 'yaml';
import type { OwnServer } from '../own-server';
import { startServer } from '../server';
import { composeWeb } from '../services';
import { type Base, mountsOf, type Project, type Target } from './released';
import { releasesOf } from './stack';

export function onEngine({ engine }: OwnServer, stack: string, flags: string[]): Target {
  return {
    flags,
    // Helpers count too, but for the proxy, which follows pctl's version.
    async instances() {
      const ids = await engine.lines('ps', '--all', '--quiet');
      const all = await engine.lines('inspect', '--format', '{{.Name}} {{.Id}} {{.State.StartedAt}}', ...ids);
      return all.filter((line) => !line.startsWith('/pctl-proxy'));
    },
    sh: (service, script) => engine.docker('exec', `${stack}-${service}`, '/bin/sh', '-c', script),
  };
}

/** It has the variables of the catalogue's `redis`, and a service `redis` with the volume `/data`. */
export interface TemplateApp {
  template: string;
  name: string;
  target: Target;
}

function runTemplate(p: Project, { template, name, target }: TemplateApp, command: string, ...more: string[]) {
  return p.pctl('template', command, template, '--app-name', name, ...target.flags, ...more);
}

export async function makeTemplateApp(p: Project, app: TemplateApp) {
  await runTemplate(p, app, 'deploy', '--var', 'MAX_MEMORY=64mb');
  await app.target.sh('redis', 'printf %s "$REDISCLI_AUTH" > /data/password');
  await runTemplate(p, app, 'deploy', '--var', 'MAX_MEMORY=128mb');
}

export async function expectTemplateUpgrade(expect: ExpectStatic, p: Project, app: TemplateApp) {
  const { instances, sh } = app.target;
  const flags = ['--name', app.name, ...app.target.flags];
  const values = async () => JSON.parse((await runTemplate(p, app, 'values', '--json')).stdout).values;
  const [before, password] = [await instances(), await sh('redis', 'cat /data/password')];
  expect(password).toMatch(/^[0-9a-f]{48}$/);

  await runTemplate(p, app, 'deploy');
  expect(await instances()).toEqual(before);
  expect(await releasesOf(p, flags)).toEqual([2, 1]);
  expect(await values()).toMatchObject({ REDIS_PASSWORD: password, MAX_MEMORY: '128mb' });

  await p.pctl('rollback', ...flags);
  expect(await instances()).not.toEqual(before);
  expect(await values()).toMatchObject({ REDIS_PASSWORD: password, MAX_MEMORY: '64mb' });
  expect(await sh('redis', 'echo "$REDISCLI_AUTH"; cat /data/password')).toBe(`${password}\n${password}`);
}

/** The app of a server whose data folder is `server-data` in the project. */
export interface ServerApp {
  name: string;
  target: Target;
  base: Base;
}

/** Runs the project's CLI as a server. */
export async function serve(context: TestContext, p: Project, { target, base }: ServerApp) {
  const flags = [...target.flags, ...(base.programs ? ['--allow-privileged'] : [])];
  const server = await startServer(flags, p.env, { cli: p.cli, dataDir: join(p.dir, 'server-data') });
  context.onTestFinished(server.leave);
  return server;
}

function sourceOf({ base }: ServerApp, version: number) {
  const volumes = [...mountsOf(base), 'data:/data', './uploads:/uploads'];
  const web = composeWeb(`${version} \${WORD} [\${EMPTY}]`, {
    image: base.image,
    volumes,
    healthcheck: { test: 'true', interval: '5s' },
  });
  return stringify({ services: { web }, volumes: { data: null } });
}

const VARIABLES = { WORD: 'café', EMPTY: '' };

export async function makeServerApp(context: TestContext, p: Project, app: ServerApp) {
  const server = await serve(context, p, app);
  for (const version of [1, 2]) {
    const request = { appName: app.name, yaml: sourceOf(app, version), vars: VARIABLES };
    context.expect((await server.post('/api/compose/deploy', request)).body).toMatchObject({ state: 'succeeded' });
    if (version === 1) await app.target.sh('web', 'echo rows > /data/rows; echo photo > /uploads/photo');
  }
  await server.leave();
}

export async function expectServerUpgrade(context: TestContext, p: Project, app: ServerApp) {
  const { expect } = context;
  const { instances, sh } = app.target;
  const [before, token] = [await instances(), p.read('server-data/token').trim()];
  const server = await serve(context, p, app);
  const path = `/api/apps/${app.name}`;
  const look = () => sh('web', 'cat /data/rows /uploads/photo; wget -qO- http://127.0.0.1/');
  expect(server.token).toBe(token);
  expect(await server.get(`${path}/variables`)).toMatchObject({ vars: VARIABLES });

  expect((await server.post(`${path}/deploy`)).body).toMatchObject({ state: 'succeeded' });
  expect(await instances()).toEqual(before);
  expect(await server.get(path)).toMatchObject({ state: 'running', release: 2 });
  expect(await look()).toBe('rows\nphoto\n2 café []');

  expect((await server.post(`${path}/rollback`)).body).toMatchObject({ state: 'succeeded' });
  expect(await look()).toBe('rows\nphoto\n1 café []');
  expect((await server.get(`${path}/source`)).source).toMatchObject({ yaml: sourceOf(app, 1) });
  await server.leave();
}
