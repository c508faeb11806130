import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { test } from 'vitest';
import { local } from '../support/engines';
import { ownServer } from '../support/own-server';
import { cliPath, project } from '../support/project';
import { web } from '../support/services';
import { eventually } from '../support/shell';

const COLOUR = /\[3\dm/;

/** Runs pctl on a pseudo-terminal of 30 rows and 90 columns. */
function onTerminal(p, args: string, env = {}) {
  const child = spawn('script', ['-qefc', `stty rows 30 cols 90; exec "$PCTL" ${args}`, '/dev/null'], {
    cwd: p.dir,
    env: {
      ...process.env,
      PCTL: cliPath(),
      SHELL: '/bin/sh',
      TERM: 'xterm',
      NO_COLOR: '',
      XDG_CACHE_HOME: join(p.dir, '../cache'),
      ...env,
    },
  });
  let raw = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (raw += text));
  const text = () => stripVTControlCharacters(raw).replaceAll('\r', '');
  return {
    type: (keys: string) => child.stdin.write(keys),
    shows: (pattern: RegExp) =>
      eventually(() => pattern.test(text())).catch(() => Promise.reject(new Error(`No ${pattern} in:\n${text()}`))),
    ended: once(child, 'close').then(([code]) => ({ code, raw, text: text() })),
  };
}

test.concurrent('a deploy shows the build as it goes, and Ctrl-C takes a later one back', async (context) => {
  const { expect } = context;
  const p = project(context);
  p.write({ Dockerfile: `FROM busybox\nRUN sleep 1 # ${p.name}\n` });
  p.stack({ web: web('one', { image: './Dockerfile' }) });
  const { code, raw, text } = await onTerminal(p, 'deploy').ended;
  expect(code, text).toBe(0);
  expect(raw).toMatch(COLOUR);
  expect(text).toMatch(/\+ create {2}web.*web {2}building \[2\/2\] RUN sleep 1.*✓ web {2}deployed.*Release 1 is live/s);

  const plain = await onTerminal(p, 'deploy', { NO_COLOR: '1' }).ended;
  expect(plain.text).toContain('= web  unchanged, skipping');
  expect(plain.raw).not.toMatch(/\[\d+m/);
  const dumb = await onTerminal(p, 'deploy', { TERM: 'dumb' }).ended;
  expect(dumb.raw).toContain(`[docker] "${p.name}-web" unchanged, skipping`);
  expect(dumb.raw).not.toContain('\x1b');

  p.stack({ web: web('two', { image: './Dockerfile', health: { command: 'false', interval: 60 } }) });
  const stuck = onTerminal(p, 'deploy');
  await stuck.shows(/waiting for its health check/);
  stuck.type('\x03');
  expect(await stuck.ended).toMatchObject({ code: 1, text: expect.stringContaining('Reverted to release 1') });
  expect(await local.docker('exec', `${p.name}-web`, 'cat', '/www/index.html')).toBe('one');
});

test.concurrent('exec passes on the terminal, and destroy --volumes asks on it', async (context) => {
  const { expect } = context;
  const p = project(context);
  p.stack({ web: web('one', { volumes: [{ path: '/data' }] }) });
  await p.pctl('deploy');

  const shell = onTerminal(p, 'exec web -- sh');
  await shell.shows(/\/ # /);
  shell.type("until stty size | grep 90; do sleep 0.1; done; sh -c 'echo $((6 * 7)); exec sleep 600'\r");
  await shell.shows(/^30 90\n42$/m);
  shell.type('\x03');
  await shell.shows(/^42\n.*\/ # /ms);
  shell.type('exit 5\r');
  expect((await shell.ended).code).toBe(5);

  await onTerminal(p, 'exec web -- echo line > dump').ended;
  expect(p.read('dump')).toBe('line\n');

  for (const [answer, status, volumes] of [
    ['\r', 1, 1],
    ['y\r', 0, 0],
  ]) {
    const asking = onTerminal(p, 'destroy --volumes');
    await asking.shows(/Delete\? \[y\/N\]/);
    asking.type(answer);
    expect((await asking.ended).code).toBe(status);
    expect(await local.volumes(p.name)).toHaveLength(volumes);
  }
});

test.concurrent('a first deploy of data to a server asks, and so does run of a service in no release', async (context) => {
  const { expect } = context;
  const [p, server] = [project(context), await ownServer(context)];
  p.deployments = [];
  const db = web('one', { volumes: [{ path: '/data' }] });
  p.stack({ db });
  for (const [answer, status, volumes] of [
    ['n\r', 1, 0],
    ['y\r', 0, 1],
  ]) {
    const asking = onTerminal(p, `deploy --host ${server.host}`);
    await asking.shows(/volumes start empty there.*first deploy there\? \[y\/N\]/s);
    asking.type(answer);
    expect((await asking.ended).code).toBe(status);
    expect(await server.engine.volumes(p.name)).toHaveLength(volumes);
  }

  p.stack({ db, tool: { command: ['sh'] } });
  const shell = onTerminal(p, `run tool --host ${server.host}`);
  await shell.shows(/is in no release.*Run it\? \[y\/N\]/s);
  shell.type('y\r');
  await shell.shows(/\/ # /);
  shell.type('exit 5\r');
  expect((await shell.ended).code).toBe(5);
});
