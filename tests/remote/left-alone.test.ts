import { describe, expect, test } from 'vitest';
import { ownServer } from '../support/own-server';
import { project } from '../support/project';
import { composeWeb, get, IDLE } from '../support/services';
import { eventually } from '../support/shell';

const shell = (script: string, more: object = {}) => ({ image: 'busybox', command: ['sh', '-c', script], ...more });

async function onServer(context, services: object, volumes: object = {}) {
  const [app, server] = [project(context), await ownServer(context)];
  app.deployments = [];
  app.write({ 'compose.yaml': { services, volumes } });
  const pctl = (...args: string[]) => app.pctl(...args, '--host', server.host);
  const running = async () =>
    (await server.engine.lines('ps', '--filter', 'label=pctl-stack', '--format', '{{.Names}}')).map((name) =>
      name.slice(app.name.length + 1),
    );
  return { app, server, pctl, running };
}

describe.concurrent('a server that is left alone', () => {
  test('brings back what keeps running, runs no one-off again, and rotates logs', async (context) => {
    const log = { volumes: ['log:/log'] };
    const { app, server, pctl, running } = await onServer(
      context,
      {
        web: composeWeb('up', { ports: ['80:80'], deploy: { replicas: 2 } }),
        graceful: shell(IDLE, { ...log, logging: { options: { 'max-size': '1m' } } }),
        plain: shell('exec sleep 3600', { init: true }),
        never: shell(IDLE, { restart: 'no' }),
        paused: composeWeb('paused', { restart: 'always' }),
        quick: shell('trap "exit 0" TERM; sleep 4; echo quick >>/log/runs', log),
        slow: shell('until [ -e /log/go ]; do sleep 0.2; done; echo slow >>/log/runs', { ...log, init: true }),
      },
      { log: {} },
    );
    await pctl('deploy');
    await pctl('stop', 'paused');
    const inGraceful = (...command: string[]) => server.engine.docker('exec', `${app.name}-graceful`, ...command);
    await inGraceful('touch', '/log/go');
    await eventually(async () => !(await running()).includes('slow'));

    await server.reboot();
    expect(await eventually(() => get(80, '/', server.address))).toBe('up');
    await eventually(async () => (await running()).length >= 4);
    expect(await running()).toEqual(['graceful', 'plain', 'web-1', 'web-2']);
    expect(await inGraceful('cat', '/log/runs')).toBe('quick\nslow');

    const logging = async (name: string) => (await server.engine.inspect(name)).HostConfig.LogConfig.Config;
    for (const name of [`${app.name}-plain`, `pctl-front.${app.name}.web`])
      expect(await logging(name)).toEqual({ 'max-size': '10m', 'max-file': '3' });
    expect(await logging(`${app.name}-graceful`)).toEqual({ 'max-size': '1m' });
  });

  test('changes the policy of a running container in place', async (context) => {
    const web = (more: object) => ({ web: composeWeb('up', { ports: ['80:80'], ...more }) });
    const { app, server, pctl } = await onServer(context, web({ restart: 'no' }));
    const look = async () => {
      const { Id, State, HostConfig } = await server.engine.inspect(`${app.name}-web`);
      return { run: `${Id} ${State.StartedAt}`, policy: HostConfig.RestartPolicy.Name };
    };
    await pctl('deploy');
    const { run } = await look();
    for (const [more, policy] of [
      [{}, 'unless-stopped'],
      [{ restart: 'no' }, 'no'],
    ] as const) {
      app.write({ 'compose.yaml': { services: web(more) } });
      expect((await pctl('deploy')).stdout).toContain('No changes: release 1');
      expect(await look()).toEqual({ run, policy });
    }
  });

  test("refuses a data store's port until it has an address", async (context) => {
    const redis = (port: string) => ({ cache: { image: 'redis:7-alpine', ports: [port] } });
    const { app, server, pctl, running } = await onServer(context, redis('6379:6379'));
    const refused = await app.attempt('deploy', '--host', server.host);
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/"127.0.0.1:6379:6379".*compose.yaml:\d/) });
    expect(await running()).toEqual([]);
    for (const address of ['127.0.0.1', '0.0.0.0']) {
      app.write({ 'compose.yaml': { services: redis(`${address}:6379:6379`) } });
      await pctl('deploy');
      expect(await server.engine.docker('port', `${app.name}-cache`)).toContain(`${address}:6379`);
    }
  });
});
