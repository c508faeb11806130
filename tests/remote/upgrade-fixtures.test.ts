// The upgrade tests for a clone that lacks the released commit. `scripts/store-fixtures.mjs` makes their fixtures.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { ownServer } from '../support/own-server';
import { project, root } from '../support/project';
import { web } from '../support/services';
import { eventually, must } from '../support/shell';
import {
  expectServerUpgrade,
  expectTemplateUpgrade,
  makeServerApp,
  makeTemplateApp,
  onEngine,
} from '../support/upgrade/apps';
import { released, using } from '../support/upgrade/released';
import { restoreEngine, storeEngine } from '../support/upgrade/snapshot';
import { expectNothingReplaced, expectRollback, makeStack } from '../support/upgrade/stack';
import { key, sshConfig } from './ssh-support';

const FIXTURES = join(root, 'tests/remote/released');
/** Records name their images by id, so those are stored too. They can be small, as their programs are mounted. */
const base = { image: 'empty:1', programs: '/run/programs' };

const TEMPLATE = {
  name: 'cache',
  'x-template': {
    description: 'Like the template for Redis',
    variables: { REDIS_PASSWORD: { generate: true }, MAX_MEMORY: { default: '32mb' } },
  },
  services: {
    redis: web('', {
      image: base.image,
      env: { TEXT: '${env:MAX_MEMORY}', REDISCLI_AUTH: '${env:REDIS_PASSWORD}' },
      health: { command: 'true', interval: 5 },
      volumes: [{ path: '/data' }, { path: '/bin', source: base.programs, readOnly: true }],
      scale: { replica: 1 },
      provider: { name: 'docker' },
    }),
  },
};

/** A server and a project, under the names that the records have. */
async function setUp(context) {
  const [server, p] = [await ownServer(context, { dataRoot: '/run/docker-data' }), project(context, 'stored')];
  const flags = ['--host', 'root@example-host'];
  p.deployments = [];
  p.env = {
    ...sshConfig(`Host example-host\nHostName ${server.name}\nIdentityFile ${key}`),
    DOCKER_HOST: server.dockerHost,
  };
  await server.engine.docker('run', '--rm', '-v', `${base.programs}:/out`, 'busybox', 'cp', '-a', '/bin/.', '/out');
  return {
    server,
    p,
    stack: onEngine(server, p.name, flags),
    template: { template: './cache.yaml', name: 'cache', target: onEngine(server, 'cache', flags) },
    app: { name: 'app', base, target: onEngine(server, 'app', flags) },
  };
}

if (process.env.PCTL_STORE_FIXTURES) {
  test('the released pctl makes the fixtures', async (context) => {
    const cli = released(context);
    const { server, p, stack, template, app } = await setUp(context);
    const empty = join(p.dir, '../empty');
    mkdirSync(join(empty, 'www'), { recursive: true });
    await must('tar', ['-cf', `${empty}.tar`, '-C', empty, 'www']);
    await server.engine.docker('import', '--change', 'ENV PATH=/bin', `${empty}.tar`, base.image);
    p.write({ 'cache.yaml': TEMPLATE });
    await using(cli, p, async () => {
      await makeStack(p, stack, { base, hasDomain: false });
      await makeTemplateApp(p, template);
      await makeServerApp(context, p, app);
    });

    mkdirSync(FIXTURES, { recursive: true });
    await storeEngine(server, FIXTURES);
    const leftOut = ['./.git', './server-data/hooks', './server-data/tmp'].map((path) => `--exclude=${path}`);
    await must('tar', ['-czf', join(FIXTURES, 'project.tar.gz'), ...leftOut, '-C', p.dir, '.']);
  });
}

test('on what the released pctl stored, this one replaces nothing, rolls back and keeps the data', async (context) => {
  const { expect } = context;
  const { server, p, stack, template, app } = await setUp(context);
  const isContainerd = (await server.engine.docker('info', '--format', '{{.DriverStatus}}')).includes('containerd');
  context.skip(isContainerd, "the containerd image store gives the fixtures' images other ids");
  await restoreEngine(server, FIXTURES);
  await must('tar', ['-xzf', join(FIXTURES, 'project.tar.gz'), '-C', p.dir]);
  await p.commit();
  await eventually(async () => !(await server.engine.docker('ps', '--quiet', '--filter', 'health=starting')));

  await expectNothingReplaced(expect, p, stack);
  await expectRollback(expect, p, stack);
  await expectTemplateUpgrade(expect, p, template);
  await expectServerUpgrade(context, p, app);
});
