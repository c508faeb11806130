import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { local } from '../support/engines';
import { project } from '../support/project';
import { composeWeb } from '../support/services';

test('an environment rolls back without its env file, and by name in an empty folder', async (t) => {
  const p = project(t);
  p.deployments = [['--env', 'production']];
  const app = composeWeb('', { environment: { TEXT: '${PAGE:?}', STAGE: 'production', WORD: 'changed' } });
  const environments = { production: { env_file: '.env.production' } };
  const file = { name: p.name, services: { app }, 'x-pctl': { environments } };
  p.write({ 'compose.yaml': file });
  const served = () => local.docker('exec', `${p.name}-app`, 'cat', '/www/index.html');
  for (const page of ['one', 'two']) {
    p.write({ '.env.production': `PAGE=${page}\n` });
    await p.pctl('deploy', '--env', 'production');
  }
  rmSync(join(p.dir, '.env.production'));
  await p.pctl('rollback', '--env', 'production');
  expect(await served()).toBe('one');

  const cwd = join(p.dir, 'empty');
  mkdirSync(cwd);
  rmSync(join(p.dir, 'compose.yaml'));
  expect((await p.start(['rollback', '2', '--name', p.name], { cwd }).ended).code).toBe(0);
  expect(await served()).toBe('two');

  p.write({ 'compose.yaml': file, '.env.production': 'PAGE=two\n' });
  const { stderr } = await p.attempt('deploy', '--var', 'PAGE=three');
  expect(stderr).toMatch(/nothing was changed:\n.*pass --env production/);
  expect(await served()).toBe('two');
});
