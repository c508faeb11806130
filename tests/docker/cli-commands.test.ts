import { randomBytes } from 'node:crypto';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { blocksOf } from '../support/docs';
import { local } from '../support/engines';
import { cliPath, project, root } from '../support/project';
import { web } from '../support/services';
import { eventually, launch } from '../support/shell';

test.concurrent('the demo answers, and does what its README says', async (context) => {
  const { expect } = context;
  const p = project(context);
  cpSync(join(root, 'examples/demo'), p.dir, { recursive: true, filter: (path) => !path.endsWith('.json') });
  p.write({ 'compose.yaml': p.read('compose.yaml').replace('pctl-demo', p.name) });
  const replyAfter = async (command: string) => {
    const [, url] = /\n {2}web {2}(http:\S+)\n$/.exec((await p.pctl(command)).stdout);
    return (await fetch(url)).text();
  };
  expect(await replyAfter('deploy')).toBe('Hello from pctl! This is visit 1.\n');
  expect((await p.pctl('deploy')).stdout.match(/unchanged, skipping/g)).toHaveLength(3);
  await p.pctl('plan', '--exit-code');

  p.write({ 'app/count.sh': p.read('app/count.sh').replace('This is visit', 'Visit') });
  const { code, stdout } = await p.attempt('plan', '--exit-code');
  expect(code).toBe(2);
  const shown = blocksOf('README.md', { 'pctl-demo': p.name }).find(({ language }) => language === 'console');
  expect(`$ pctl plan\n${stdout}`).toBe(shown.body);
  expect(await replyAfter('deploy')).toBe('Hello from pctl! Visit 2.\n');
  expect(await replyAfter('rollback')).toBe('Hello from pctl! This is visit 3.\n');
  expect((await p.pctl('exec', 'redis', '--', 'redis-cli', 'get', 'visits')).stdout).toBe('3\n');

  expect((await p.attempt('destroy', '--volumes')).stderr).toContain('Nothing was changed. Pass --yes');
  expect(await local.containers(p.name)).toHaveLength(3);
});

test.concurrent('exec and logs work in pipes', async (context) => {
  const { expect } = context;
  const p = project(context);
  p.stack({ web: web('hi') });
  expect(await p.json('deploy')).toMatchObject({ stack: p.name, release: 1, changed: true });
  const shell = (script: string, options = {}) => p.start(['exec', 'web', '--', 'sh', '-c', script], options);

  const input = randomBytes(300_000);
  const copying = shell('cat; echo oops >&2; exit 7', { input });
  copying.child.stdout.setEncoding('latin1');
  const copied = await copying.ended;
  expect(Buffer.from(copied.stdout, 'latin1').equals(input)).toBe(true);
  expect(copied).toMatchObject({ code: 7, stderr: expect.stringMatching(/\noops\n$/) });

  const log = (text: string) => shell(`echo ${text} > /proc/1/fd/1`).ended;
  await log('first');
  const [following, closing] = [p.start(['logs', '-f']), p.start(['logs', '-f', 'web'])];
  await eventually(() => following.output.stdout && closing.output.stdout);
  closing.child.stdout.destroy();
  await log('second');
  await eventually(() => following.output.stdout.includes('second'));
  following.child.kill('SIGINT');
  expect(await following.ended).toMatchObject({ code: 0, stdout: `${p.name}-web | first\n${p.name}-web | second\n` });
  expect((await closing.ended).code).toBe(0);
  expect(await p.json('logs', '--tail', '1')).toMatchObject({ service: 'web', stream: 'stdout', text: 'second' });
});

/** Runs pctl with a report of what its process had loaded by its end. */
function observed(p, ...args: string[]) {
  const report = `{ files: Object.keys(require.cache) }`;
  p.write({
    'report.cjs': `process.on('exit', () => require('fs').writeFileSync('report', JSON.stringify(${report})))`,
  });
  const { child, ended } = launch(process.execPath, ['-r', './report.cjs', '--', cliPath(), ...args], {
    cwd: p.dir,
    env: { XDG_CACHE_HOME: join(p.dir, '../cache'), NODE_DEBUG: 'esm' },
  });
  return { child, ended: ended.then((ran) => ({ ...ran, ...JSON.parse(p.read('report')) })) };
}

test.concurrent('a Docker run loads the bundle alone, which has no cloud or Kubernetes library', async (context) => {
  const { expect } = context;
  const p = project(context);
  p.stack({ web: web('hi') });
  const { code, files, stderr } = await observed(p, 'deploy').ended;
  expect(code).toBe(0);
  expect(files.filter((file) => !file.endsWith('report.cjs'))).toEqual([cliPath()]);
  expect(stderr).not.toContain('file://');
  const bundled = readFileSync(join(root, 'apps/cli/dist/NOTICES.txt'), 'utf8').match(/^\S+(?= \d\S+ \()/gm);
  expect(bundled).toContain('dockerode');
  expect(bundled.filter((name) => /kubernetes|aws|smithy|google|grpc/.test(name))).toEqual([]);
});

test.concurrent('a command waits for a slow reader of its output', async (context) => {
  const p = project(context);
  p.stack({ web: web('hi') });
  await p.pctl('deploy');
  // It stays alive, since the engine serves no other exec while an ended one has output left.
  const script = 'timeout 3 head -c 50000000 /dev/zero; echo $? > /status; until [ -e /go ]; do sleep 0.1; done';
  const { child, ended } = p.start(['exec', 'web', '--', 'sh', '-c', script]);
  child.stdout.pause();
  const status = await eventually(() => local.docker('exec', `${p.name}-web`, 'cat', '/status'));
  child.stdout.resume();
  await local.docker('exec', `${p.name}-web`, 'touch', '/go');
  const { code, stdout } = await ended;
  context.expect([status, code]).toEqual(['143', 0]);
  context.expect(stdout.length).toBeLessThan(10_000_000);
});

test.concurrent('a deploy outlives the reader of its output', async (context) => {
  const p = project(context);
  p.stack({ web: web('hi') });
  const { child, ended } = p.start(['deploy']);
  child.stdout.destroy();
  child.stderr.destroy();
  context.expect((await ended).code).toBe(0);
  context.expect(await p.json('status')).toMatchObject({ release: 1, services: [{ state: 'running' }] });
});
