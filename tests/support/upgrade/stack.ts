// A Compose project that the released pctl deploys twice, and today's takes over.
import type { ExpectStatic } from 'vitest';
import { HTTPD, IDLE } from '../services';
import { type Base, mountsOf, type Project, type Target } from './released';

export const domainOf = (p: Project) => `${p.name}.localhost`;

/** As GitHub Actions gives a secret that is meant to be empty. */
const VARIABLES = ['--var', 'SMTP_PASSWORD='];

interface Shape {
  base: Base;
  hasDomain: boolean;
}

function writeVersion(p: Project, version: number, { base, hasDomain }: Shape) {
  const environment = { VERSION: `${version}`, SMTP_PASSWORD: '${SMTP_PASSWORD}' };
  const service = (script: string, volumes: string[], more: object) => ({
    image: base.image,
    command: ['/bin/sh', '-c', script],
    volumes: [...mountsOf(base), ...volumes],
    environment,
    ...more,
  });
  const listening = { expose: [80], healthcheck: { test: 'true', interval: '5s' } };
  const services = {
    web: service(HTTPD, ['./site.conf:/www/conf:ro', './site:/www/site:ro'], {
      ...listening,
      image: undefined,
      build: 'web',
      depends_on: { db: { condition: 'service_healthy' }, migrate: { condition: 'service_completed_successfully' } },
      'x-pctl': hasDomain ? { domain: `http://${domainOf(p)}` } : undefined,
    }),
    db: service(`httpd -p 80 -h /data; ${IDLE}`, ['data:/data', '/anonymous', './storage:/storage'], {
      ...listening,
      restart: 'no',
    }),
    migrate: service('echo $$VERSION >> /runs/log', ['runs:/runs'], {}),
    worker: service(`httpd -p 80 -h /runs; ${IDLE}`, ['runs:/runs:ro'], {
      ...listening,
      environment: undefined,
      restart: 'unless-stopped',
    }),
  };
  p.write({
    '.gitignore': 'pctl.*.json\nstorage/rows\n',
    'compose.yaml': { name: p.name, services, volumes: { data: null, runs: null } },
    'web/Dockerfile': `FROM ${base.image}\nCOPY page /www/page\n`,
    'web/page': `page ${version}\n`,
    'site.conf': `conf ${version}\n`,
    'site/about': `about ${version}\n`,
    'storage/tracked': 'tracked\n',
  });
}

export async function deployVersion(p: Project, { flags }: Target, version: number, shape: Shape) {
  writeVersion(p, version, shape);
  await p.commit();
  await p.pctl('deploy', ...flags, ...VARIABLES);
}

export async function makeStack(p: Project, target: Target, shape: Shape) {
  await deployVersion(p, target, 1, shape);
  await target.sh('db', 'for folder in data anonymous storage; do echo "$folder rows" > /$folder/rows; done');
  await deployVersion(p, target, 2, shape);
}

/** `runs` has a line for each time that the job has run. */
export async function expectVersion(expect: ExpectStatic, { sh }: Target, version: number, runs: string) {
  const look = () =>
    Promise.all([
      sh('web', 'for path in page conf site/about; do wget -qO- http://127.0.0.1/$path; done'),
      sh(
        'db',
        'echo "$VERSION [${SMTP_PASSWORD-unset}]"; cat /data/rows /anonymous/rows /storage/rows /storage/tracked',
      ),
      sh('worker', 'cat /runs/log'),
    ]);
  // On a cluster, an old pod can linger.
  await expect
    .poll(look, { timeout: 60_000, interval: 1000 })
    .toEqual([
      `page ${version}\nconf ${version}\nabout ${version}`,
      `${version} []\ndata rows\nanonymous rows\nstorage rows\ntracked`,
      runs,
    ]);
}

export async function releasesOf(p: Project, flags: string[]): Promise<number[]> {
  return (await p.json('history', ...flags)).map(({ number }) => number);
}

export async function expectNothingReplaced(expect: ExpectStatic, p: Project, target: Target) {
  const flags = [...target.flags, ...VARIABLES];
  const before = await target.instances();
  expect(before.length).toBeGreaterThanOrEqual(4);
  expect((await p.json('status', ...flags)).services.flatMap(({ drift }) => drift)).toEqual([]);
  await p.pctl('deploy', ...flags);
  expect(await target.instances()).toEqual(before);
  expect(await releasesOf(p, flags)).toEqual([2, 1]);
  await expectVersion(expect, target, 2, '1\n2');
}

export async function expectRollback(expect: ExpectStatic, p: Project, target: Target) {
  await p.pctl('rollback', ...target.flags, ...VARIABLES);
  await expectVersion(expect, target, 1, '1\n2');
}
