import { test } from 'vitest';
import { local } from '../support/engines';
import { HEALTHY, idle, onCluster } from './kube';

test('a stack on Docker and on the cluster deploys, and reverts as a whole', async (context) => {
  const { expect } = context;
  const stack = onCluster(context);
  stack.deployments.push([]);
  const onDocker = { 'x-pctl': { provider: { name: 'docker' } } };
  const write = (text: string, last: object = {}) => {
    const checked = { environment: { TEXT: text }, ...HEALTHY };
    const after = (name: string) => ({ depends_on: { [name]: { condition: 'service_healthy' } } });
    stack.compose({
      near: idle({ ...checked, ...onDocker }),
      far: idle({ ...checked, ...after('near') }),
      last: idle({ ...checked, ...after('far'), ...last }),
    });
  };
  const texts = () =>
    Promise.all([
      local.docker('exec', `${stack.name}-near`, 'sh', '-c', 'echo $TEXT'),
      ...['far', 'last'].map((name) => stack.sh(name, 'echo $TEXT')),
    ]);
  write('one');
  await stack.pctl('deploy');
  expect(await texts()).toEqual(['one', 'one', 'one']);

  write('two', { command: ['false'] });
  const { code, stdout, stderr } = await stack.attempt('deploy');
  expect(stdout).toMatch(/\[docker\] deployed "\w+-near"[\s\S]*\[kubernetes\] deployed "\w+-far"/);
  expect([code, stderr]).toEqual([1, expect.stringContaining('Reverted to release 1')]);
  expect(await texts()).toEqual(['one', 'one', 'one']);
  write('one');
  expect((await stack.pctl('deploy')).stdout).toContain('No changes: release 1 is live');

  await stack.pctl('destroy');
  expect([await local.containers(stack.name), await stack.names('deploy,pods')]).toEqual([[], []]);
}, 400_000);
