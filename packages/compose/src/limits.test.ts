import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { isPctlError } from '@pctl/core';
import { parseYamlFile } from '@pctl/core/internal';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { composeConfig, loadCompose } from '.';
import { service } from './schema/service';
import { project, refusal, web } from './test-support';

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');

test.each([
  ['a large file', `# ${'x'.repeat(10 * 1024 * 1024)}`, '10 MB'],
  ['runaway aliases', `x-0: &a0 x\n${lines(40, (n) => `x-${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)}`, 'runaway aliases'],
  ['a list of millions', `x-a: [${'a,'.repeat(4_000_000)}]`, 'limit of a million'],
  ['deep nesting', `x-a: ${'['.repeat(50_000)}`, '100 levels'],
  ['deep nesting by aliases', `x-0: &a0 x\n${lines(200, (n) => `x-${n + 1}: &a${n + 1} [*a${n}]`)}`, '100 levels'],
  ['deeply nested defaults', web(`user: "${'${A:-'.repeat(5000)}${'}'.repeat(5000)}"`), '100 levels'],
  ['runaway variables', { 'compose.yaml': web(''), '.env': `A=xx\n${lines(99, () => 'A=$A$A')}` }, 'limit of'],
  ['endless port ranges', `services:\n${lines(50, (n) => `  s${n}: {ports: ["1-65535"]}`)}`, 'limit of'],
  ['a cycle of extends', 'services: {a: {extends: b}, b: {extends: a}}', 'a (compose.yaml) -> b (compose.yaml) -> a'],
  [
    'an include loop',
    { 'compose.yaml': 'include: [b.yaml]', 'b.yaml': 'include: [compose.yaml]' },
    'compose.yaml -> b.yaml -> compose.yaml',
  ],
  [
    'includes that double at each step',
    Object.fromEntries(
      Array.from({ length: 30 }, (_, n) => [
        n ? `${n}` : 'compose.yaml',
        n < 29 ? `include: ["${n + 1}", "./${n + 1}"]` : '{}',
      ]),
    ),
    'more than 1000',
  ],
])('refuses %s', async (_, files, words) => {
  expect((await refusal(loadCompose(project(files)))).join()).toContain(words);
});

test.each([
  ['commas', `a: [${','.repeat(10_000)}]`],
  ['closing brackets', `a: ${']'.repeat(10_000)}`],
  ['bad escapes', `a: "${'\\q'.repeat(10_000)}"`],
  ['unknown tags', `a: [${'!x y,'.repeat(10_000)},]`],
])('refuses a long run of %s without building an error for each', async (_, text) => {
  const built = parseYamlFile(text, 100).documents.flatMap(({ errors, warnings }) => [...errors, ...warnings]);
  expect(built.length).toBeLessThan(10);
  expect(await refusal(loadCompose(project(text)))).toEqual([expect.stringContaining('Not valid YAML')]);
});

describe('files as people save them', () => {
  const files = {
    'compose.yaml':
      'services:\n  web:\n    image: "nginx:${TAG}"\n    env_file: a.env\n    command: |\n      echo é\n      two\n',
    '.env': 'TAG=1\n',
    'a.env': 'A="two\nlines"\nB=é\n',
  };
  const saved = (change) =>
    project(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, change(text)])));

  test.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR alone', (text) => text.replaceAll('\n', '\r')],
    ['a BOM', (text) => `\ufeff${text}`],
    ['no last line end', (text) => text.trimEnd()],
  ])('%s changes nothing', async (_, change) => {
    expect((await loadCompose(saved(change))).stack.services.web).toMatchObject({
      image: 'nginx:1',
      command: ['echo', 'é', 'two'],
      env: { A: 'two\nlines', B: 'é' },
    });
  });

  test.each([
    ['```yaml\nservices: {}\n```\n', /Markdown fence.*compose.yaml:1/],
    ['name:\u00a0shop\nservices: {}\n', /no-break space.*compose.yaml:1/],
    ['services:\n  web:\n    user: a\n    image:\u00a0a\n    tty: true\n', /no-break space.*compose.yaml:4/],
  ])('what pasting leaves in %j is named', async (text, message) => {
    expect(await refusal(loadCompose(project(text)))).toEqual([expect.stringMatching(message)]);
  });

  test('UTF-16 is named', async () => {
    expect(await refusal(loadCompose(saved((text) => Buffer.from(`\ufeff${text}`, 'utf16le'))))).toEqual([
      expect.stringContaining('UTF-16'),
    ]);
  });
});

describe('with a root', () => {
  test.each([
    web('env_file: ../outside'),
    web('env_file: link'),
    web('env_file: [{path: ../missing, required: false}]'),
    web('env_file: broken'),
    web('env_file: folder/outside'),
    web('label_file: link'),
    web('extends: {file: link, service: a}'),
    'include: [../outside]',
    'include: [{path: extending.yaml, project_directory: ..}]',
    'include: [{path: inner.yaml, env_file: link}]',
  ])('%j reads nothing outside it', async (text) => {
    const options = project({
      'compose.yaml': text,
      'inner.yaml': web(''),
      'extending.yaml': web('env_file: outside'),
      '../outside': 'A=1',
    });
    symlinkSync('../missing', join(options.cwd, 'broken'));
    symlinkSync('..', join(options.cwd, 'folder'));
    symlinkSync('../outside', join(options.cwd, 'link'));
    expect(await refusal(loadCompose({ ...options, root: options.cwd }))).toEqual([
      expect.stringContaining("outside the project's folder"),
    ]);
  });

  test.each(['COMPOSE_FILE=../outside', 'COMPOSE_FILE=compose.yaml:../outside'])(
    '%s reads nothing outside it',
    async (line) => {
      const options = project({ 'compose.yaml': web(''), '.env': line, '../outside': web('') });
      expect(await refusal(loadCompose({ ...options, root: options.cwd }))).toEqual([
        expect.stringContaining("outside the project's folder"),
      ]);
    },
  );

  test('neither a linked .env nor a seccomp profile outside it is read', async () => {
    const options = project({
      'compose.yaml': web('user: $A'),
      'b.yaml': web('security_opt: ["seccomp=../profile"]'),
      '../outside': 'A=1',
      '../profile': '{}',
    });
    symlinkSync('../outside', join(options.cwd, '.env'));
    expect((await composeConfig(options)).document.services.web.user).toBe('1');
    expect((await composeConfig({ ...options, root: options.cwd })).document.services.web.user).toBeUndefined();
    expect(await refusal(loadCompose({ ...options, files: ['b.yaml'], root: options.cwd }))).toEqual([
      expect.stringContaining('seccomp'),
    ]);
  });
});

test('any value under any key loads, or is refused with its line and without the value of a variable', async () => {
  const names = (shape) =>
    Object.entries(shape?.fields ?? {}).flatMap(([key, field]) => [
      key,
      ...names(field.items ?? field.entries ?? field),
    ]);
  const key = fc.constantFrom(...names(service));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('$A', '$A:$A', 'service:$A', '', '/a', null, true, 1, -1.5),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(key, tie('value'), { maxKeys: 3 }),
    ),
  }));
  const settings = fc.dictionary(fc.constantFrom(...Object.keys(service.fields), 'x-pctl'), value, {
    minKeys: 1,
    maxKeys: 8,
  });
  const property = fc.asyncProperty(settings, settings, async (base, over) => {
    const file = (keys) => JSON.stringify({ services: { web: { image: 'a', ...keys } } });
    const options = project(
      { 'compose.yaml': file(base), 'compose.override.yaml': file(over) },
      { env: { A: 'hunter2' } },
    );
    const outcome = await loadCompose(options).catch((error) => error);
    if (outcome instanceof Error && !isPctlError(outcome)) throw outcome;
    const said = outcome.problems ?? outcome.warnings;
    expect(said.filter(({ file, line }) => !file || !line)).toEqual([]);
    expect(JSON.stringify(said)).not.toContain('hunter2');
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
