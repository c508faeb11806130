import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { validate } from '@pctl/core';
import * as offered from '@pctl/core/provider';
import { behaviourSuite } from '@pctl/core/testing';
import { describe, expect, type TestContext, test } from 'vitest';
import processes from '../../examples/pctl-provider-process/src/index';
import { project, root } from '../support/project';
import { eventually, launch } from '../support/shell';

const example = join(root, 'examples/pctl-provider-process');
const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

test('the example passes the built suite under the test runner of Node', async () => {
  const args = ['--test', '--test-reporter=tap', 'behaviour.js'];
  const { code, all } = await launch(process.execPath, args, { cwd: example }).ended;
  expect(code, all).toBe(0);
  expect(all).toContain(`# pass ${behaviourSuite({ provider: processes() }).length}\n`);
}, 180_000);

test('the CLI finds the example by name, outside the checkout', async (context) => {
  const p = project(context, 'clock');
  const pctl = (...args: string[]) => p.start(args, { env: { HOME: dirname(p.dir) } }).ended;
  p.write({ 'pctl.yaml': read(example, 'pctl.yaml') });
  expect((await pctl('deploy')).stderr).toContain('npm install pctl-provider-process');

  const installed = join(p.dir, 'node_modules/pctl-provider-process');
  for (const file of ['package.json', 'dist']) cpSync(join(example, file), join(installed, file), { recursive: true });
  mkdirSync(join(p.dir, 'node_modules/@pctl'));
  for (const name of Object.keys(JSON.parse(read(example, 'package.json')).dependencies))
    symlinkSync(realpathSync(join(example, 'node_modules', name)), join(p.dir, 'node_modules', name));

  expect((await pctl('deploy')).stdout).toContain('[process] deployed "clock-ticker" (1 replica)');
  expect(p.state()['clock-ticker']).toMatchObject({ provider: 'process', home: join(dirname(p.dir), '.pctl-process') });
  // With another HOME, the state file still leads to the same place.
  const elsewhere = await p.start(['deploy'], { env: { HOME: p.dir } }).ended;
  expect(elsewhere.stdout).toContain('[process] "clock-ticker" unchanged, skipping');
  p.write({ 'pctl.yaml': read(example, 'pctl.yaml').replace('GREETING: tick', 'GREETING: tock') });
  await pctl('deploy');
  await eventually(async () => (await pctl('logs')).stdout.includes('tock'));
  await pctl('rollback');
  expect((await pctl('exec', 'ticker', '--', 'printenv', 'GREETING')).stdout).toBe('tick\n');
  await pctl('destroy', '--volumes', '--yes');
  expect(readdirSync(join(dirname(p.dir), '.pctl-process'))).toEqual([]);
}, 120_000);

/** Runs one behaviour on the example, with its targets altered. */
function runWith(context: TestContext, name: string, alter: (target) => object) {
  const home = mkdtempSync(join(tmpdir(), 'pctl-process-'));
  context.onTestFinished(() => rmSync(home, { recursive: true }));
  const provider = processes();
  const support = { ...provider.support, order: { level: 'honoured' } };
  const connect = async (request) => alter(await provider.connect(request));
  const suite = behaviourSuite({ provider: { ...provider, support, connect }, options: () => ({ home }) });
  return suite.find((behaviour) => behaviour.name.includes(name)).run();
}

describe.concurrent('the suite fails a provider', () => {
  const faults = {
    'whose writes ignore the version': [
      'only at the expected version',
      ({ records }) => ({
        records: {
          ...records,
          write: async (key, value) => records.write(key, value, (await records.read(key))?.version),
        },
      }),
      /created twice/,
    ],
    'that tells the loser of a race that it won': [
      'exactly one succeeds',
      ({ records }) => ({ records: { ...records, write: async (...args) => (await records.write(...args)) ?? 'v' } }),
      /4 writers succeeded/,
    ],
    'that does not wait': [
      'health check passes',
      ({ apply }) => ({ apply: (...args) => apply(...args).then(() => ({ ready: async () => 'serving' })) }),
      /"test -s boot" exited with 1/,
    ],
    'that hides the output of a crash': [
      'a crash reverts',
      ({ apply }) => ({
        async apply(...args) {
          const { ready } = await apply(...args);
          return { ready: () => ready().catch(() => Promise.reject(new Error('crashed'))) };
        },
      }),
      /last words/,
    ],
    'that replaces instances to scale': [
      'replica count',
      ({ apply }) => ({ apply: (revision, context) => apply(revision, { ...context, force: true }) }),
      /deep-equal/,
    ],
    'that loses data with a service': [
      'data outlives',
      ({ apply, volumes }) => ({
        apply: async (...args) => volumes.delete(await volumes.list([])).then(() => apply(...args)),
      }),
      /one\\nend of one/,
    ],
    'that starts a writer beside its predecessor': [
      'one writer at a time',
      ({ apply, remove }) => ({
        async apply(revision, context) {
          if (!context.replacing) return apply(revision, context);
          await (await apply({ ...revision, service: { ...revision.service, name: 'early' } }, context)).ready();
          await remove('early');
          return apply(revision, context);
        },
      }),
      /one\\ntwo/,
    ],
    'that takes any exit 0 for success': [
      'an exit 0 fails',
      ({ apply }) => ({
        async apply(...args) {
          const { ready } = await apply(...args);
          return { ready: () => ready().catch(() => 'finished') };
        },
      }),
      /should have failed/,
    ],
    'that claims to start first, and does not': ['starts first', () => ({}), /old instance was stopped/],
  };

  test.for(Object.entries(faults))('%s', { timeout: 120_000 }, async ([, [name, fault, message]], context) => {
    const running = runWith(context, name, (target) => ({ ...target, ...fault(target) }));
    await context.expect(running).rejects.toThrow(message);
  });

  test('that has no exec, and says so', async (context) => {
    const running = runWith(context, 'a plan changes nothing', (target) => ({ ...target, attach: undefined }));
    await context.expect(running).rejects.toThrow('needs attach.exec');
  });
});

test.concurrent.for(['logs gives', 'a crash reverts'])(
  'the required members and exec are enough for "%s"',
  { timeout: 120_000 },
  async (name, context) => {
    const least = ({ records, observe, apply, remove, attach }) => ({
      records,
      observe,
      apply,
      remove,
      attach: { exec: attach.exec },
    });
    await context.expect(runWith(context, name, least)).resolves.toBeUndefined();
  },
);

test('a build or a mount that the support table leaves out is refused, and any other setting warned about', async () => {
  const web = { image: 'none', command: 'true', scale: { replica: 1 }, provider: { name: 'process' } };
  const validateWith = (more: object) =>
    validate({ stack: { name: 'a', services: { web: { ...web, ...more } } }, providers: [processes()] });
  await expect(validateWith({ files: [{ source: './README.md', path: '/a' }] })).rejects.toMatchObject({
    problems: [{ message: 'mount.project cannot be used on process' }],
  });
  expect(JSON.stringify(await validateWith({ order: 'start-first' }))).toContain('order has no effect on process');
});

test('the example is under 200 lines', () => {
  const source = readdirSync(join(example, 'src')).map((file) => read(example, 'src', file));
  expect(source.join('').split('\n').length).toBeLessThanOrEqual(200);
});

test('the suite and the example use public exports alone', () => {
  const importsOf = (folder: string) =>
    readdirSync(folder).flatMap((file) =>
      [...read(folder, file).matchAll(/from '((?:\.\.|@pctl)\/.*)'/g)].map(([, from]) => from),
    );
  expect(new Set(importsOf(join(root, 'packages/core/src/testing')))).toEqual(new Set(['../index', '../provider']));
  expect(new Set(importsOf(join(example, 'src')))).toEqual(new Set(['@pctl/core/provider']));
});

describe('the guide', () => {
  const guide = read(root, 'docs/providers.md');

  test('quotes the example', () => {
    const unindented = (text: string) => text.replace(/^ +/gm, '');
    const blocks = [...guide.matchAll(/^```([^\n]+)\n(.*?)^```$/gms)];
    expect(blocks.length).toBeGreaterThan(4);
    for (const [, info, code] of blocks)
      expect(unindented(read(example, /title="(.+)"/.exec(info)?.[1] ?? info))).toContain(unindented(code));
  });

  test.each([
    ['Provider', 'provider'],
    ['Target', 'target'],
    ['Rollout', 'rollout'],
  ])('lists the members of %s', (name, file) => {
    const contract = read(root, `packages/core/src/contract/${file}.ts`);
    const body = contract.split(new RegExp(`export interface ${name}\\b`))[1].split('\n}')[0];
    const members = [...body.matchAll(/^ {2}(\w+)(\??)[(:]/gm)].map(([, key, mark]) => `${key} ${mark ? 'no' : 'yes'}`);
    const section = guide.split(`### ${name}\n`)[1].split('\n#')[0];
    const rows = [...section.matchAll(/^\| `(\w+)` +\| (yes|no)/gm)].map(([, key, required]) => `${key} ${required}`);
    expect(rows.sort()).toEqual(members.sort());
  });

  test('offers only what the provider entry exports', () => {
    const section = guide.split('## What core offers\n')[1].split('\n#')[0];
    const names = [...section.matchAll(/^\| (`.+?`) +\|/gm)].flatMap(([, cell]) => cell.match(/\w+/g));
    expect(names.length).toBeGreaterThan(10);
    expect(Object.keys(offered)).toEqual(expect.arrayContaining(names));
  });
});
