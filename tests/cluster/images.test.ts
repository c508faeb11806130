import { test } from 'vitest';
import { ownServer } from '../support/own-server';
import { HEALTHY, idle, onCluster, REGISTRY } from './kube';

test('a rollback to an image that the registry has lost is refused, and a destroy leaves none here', async (context) => {
  const { expect } = context;
  const [laptop, stack] = [await ownServer(context), onCluster(context)];
  stack.env.DOCKER_HOST = laptop.dockerHost;
  stack.compose({ app: idle({ build: '.', ...HEALTHY }) });
  const deploy = (version: number) => {
    stack.write({ Dockerfile: `FROM busybox\nENV VERSION=${version}\n` });
    return stack.pctl('deploy');
  };
  await deploy(1);
  const [, repository, digest] = /\/(.+):\w+@(.+)/.exec((await stack.pods('app'))[0].spec.containers[0].image);
  await deploy(2);

  expect((await fetch(`http://${REGISTRY}/v2/${repository}/manifests/${digest}`, { method: 'DELETE' })).ok).toBe(true);
  const { code, stderr } = await stack.attempt('rollback');
  expect([code, stderr]).toEqual([1, expect.stringContaining('is gone from its registry')]);

  // A destroy also finds what was built for a deploy that failed.
  const broken = { build: { context: '.', dockerfile_inline: 'FROM base\nRUN false' } };
  stack.compose({ app: idle({ build: '.', image: 'base', ...HEALTHY }), broken });
  await expect(deploy(3)).rejects.toThrow('The build failed');
  await stack.pctl('destroy', '--volumes', '--yes');
  const names = await laptop.engine.lines('images', '--format', '{{.Repository}}');
  expect(names.filter((name) => !['busybox', 'base'].includes(name))).toEqual([]);
}, 400_000);
