import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { local } from '../support/engines';
import { composeProject, idle } from './compose-support';

test.concurrent('a build gets its arguments, target, secrets and labels, and keeps no secret', async (t) => {
  const p = composeProject(t);
  const build = {
    context: 'app',
    dockerfile: 'docker/Buildfile',
    target: 'chosen',
    args: ['PLAIN=a b', 'FROM_ENV', 'UNSET'],
    secrets: ['file', { source: 'variable', target: 'renamed' }],
    labels: { built: 'yes' },
  };
  p.services(
    {
      app: idle({ image: `${p.name}-app:1`, build }),
      worker: idle({ image: `${p.name}-app:1` }),
      inline: idle({ image: undefined, build: { dockerfile_inline: `FROM busybox\nENV STACK=${p.name}` } }),
    },
    { secrets: { file: { file: 'secret.txt' }, variable: { environment: 'TOKEN' } } },
  );
  p.write({
    '.env': 'FROM_ENV=given\nTOKEN=second-secret\n',
    'secret.txt': 'first-secret',
    'app/docker/Buildfile': `FROM busybox AS chosen
ARG PLAIN FROM_ENV UNSET=default
RUN --mount=type=secret,id=file --mount=type=secret,id=renamed \\
  echo "${p.name} $PLAIN $FROM_ENV $UNSET $(cat /run/secrets/file /run/secrets/renamed | rev)" > /built
FROM chosen
RUN false
`,
  });
  const { all } = await p.pctl('deploy', '--verbose');
  for (const service of ['app', 'worker'])
    expect(await p.inside(service, 'cat', '/built')).toBe(`${p.name} a b given default terces-dnocesterces-tsrif`);
  expect(await p.variable('inline', 'STACK')).toBe(p.name);
  expect((await local.inspect(`${p.name}-app:1`)).Config.Labels).toMatchObject({ built: 'yes' });
  expect(all + (await local.docker('history', '--no-trunc', `${p.name}-app:1`))).not.toMatch(/(first|second)-secret/);
});

test.concurrent('a build starts from the image of another service', async (t) => {
  const p = composeProject(t);
  p.services({
    base: { image: `${p.name}-base`, build: 'base', scale: 0 },
    app: idle({ image: undefined, build: 'app', depends_on: ['base'] }),
  });
  for (const version of ['1', '2']) {
    p.write({
      'base/Dockerfile': `FROM busybox\nENV BASE=${p.name}${version}\n`,
      'app/Dockerfile': `FROM ${p.name}-base\nENV APP=1\n`,
    });
    await p.pctl('deploy');
    expect(await p.variable('app', 'BASE')).toBe(p.name + version);
  }
});

test.concurrent('the builder is asked for extra contexts, which this engine is too old to take', async (t) => {
  const p = composeProject(t);
  const additional_contexts = { shared: '../shared', pinned: 'docker-image://busybox' };
  p.write({
    'compose.yaml': { include: ['app/compose.yaml'] },
    'app/compose.yaml': { services: { app: { build: { context: '.', additional_contexts } } } },
    'app/Dockerfile': `FROM pinned\nCOPY --from=shared . /${p.name}\n`,
    'shared/file': 'shared text',
    'bin/docker': `#!/bin/sh
for word; do case $word in
  --build-context=shared=*) cat "\${word#*shared=}/file"; echo ;;
  *) echo "$word" ;;
esac; done >> "$0.arguments"
exit 1
`,
  });
  chmodSync(join(p.dir, 'bin/docker'), 0o755);
  expect((await p.start(['deploy'], { env: { PATH: `${p.dir}/bin:${process.env.PATH}` } }).ended).code).toBe(1);
  expect(p.read('bin/docker.arguments').split('\n')).toEqual(
    expect.arrayContaining(['shared text', '--build-context=pinned=docker-image://busybox']),
  );
});

test.concurrent('pull_policy decides when the registry is asked', async (t) => {
  const p = composeProject(t);
  const policies = ['always', 'missing', 'weekly', 'never'];
  const imageOf = (policy: string) => `10.99.0.1:5000/${p.name}:${policy}`;
  /** Puts a version in the registry, and leaves the engine's tags as they were. */
  const publish = async (version: number) => {
    p.write({ Dockerfile: `FROM busybox\nENV VERSION=${version} STACK=${p.name}\n` });
    await local.docker('build', '--quiet', '--tag', p.name, p.dir);
    for (const image of policies.map(imageOf)) {
      const before = await local.docker('images', '--quiet', image);
      await local.docker('tag', p.name, image);
      await local.docker('push', image);
      await (before ? local.docker('tag', before, image) : local.docker('rmi', image));
    }
    await local.docker('rmi', p.name);
  };
  t.onTestFinished(async () => {
    await p.attempt('destroy');
    await local.docker('rmi', '--force', ...policies.map(imageOf));
  });
  p.services(
    Object.fromEntries(policies.map((policy) => [policy, idle({ image: imageOf(policy), pull_policy: policy })])),
  );
  await publish(1);
  expect(await p.attempt('deploy')).toMatchObject({ code: 1, stderr: expect.stringContaining('never to pull') });
  await local.docker('pull', imageOf('never'));
  await p.pctl('deploy');
  expect((await p.effectOf('deploy')).replaced).toEqual([]);
  await publish(2);
  expect((await p.effectOf('deploy')).replaced).toEqual(['always']);
  expect((await p.effectOf('deploy', '--pull')).replaced).toEqual(['missing', 'weekly']);
});
