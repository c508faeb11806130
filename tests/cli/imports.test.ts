// The rules on imports that `pnpm lint` runs, each shown to fail on a small repository.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { project } from '../support/project';

const inRepository = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const ORDER = [inRepository('scripts/check-imports.mjs')];
const BIOME = [
  inRepository('node_modules/@biomejs/biome/bin/biome'),
  'lint',
  '--error-on-warnings',
  '--vcs-enabled=false',
];

const SOUND = {
  'biome.json': readFileSync(inRepository('biome.json'), 'utf8'),
  'docs/architecture.md': '| `packages/provider-a` | low < middle < high |\n',
  'apps/README.md': '',
};
const SOURCES = {
  'low/a.ts': "export type { Target as A } from '@pctl/core/provider';\n",
  'middle.ts': "export type { A } from './low/a';\n",
  'high/b.ts': "export type { A as B } from '../middle';\n",
  'index.ts': "export type { B } from './high/b';\n",
};

function lint(context, command: string[], sources = {}, others = {}) {
  const p = project(context);
  p.deployments = [];
  const files = Object.entries({ ...SOURCES, ...sources }).map(([path, text]) => [
    `packages/provider-a/src/${path}`,
    text,
  ]);
  p.write({ ...SOUND, ...Object.fromEntries(files), ...others });
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: p.dir, encoding: 'utf8' });
  return { status, output: stdout + stderr };
}
const failure = (text: string) => ({ status: 1, output: expect.stringContaining(text) });

it('passes a repository that keeps the rules', (context) => {
  for (const command of [ORDER, BIOME]) expect(lint(context, command)).toMatchObject({ status: 0 });
});

describe('the order of folders', () => {
  it('fails on every way to import from above, and on what the table has wrong', (context) => {
    const sources = {
      'low/type.ts': "import type { B } from '../high/b';",
      'low/export.ts': "export * from '../middle';",
      'low/dynamic.ts': "await import('../high/b');",
      'high/entry.ts': "import '../index';",
      'high/outside.ts': "import '../../../core/src/base/errors';",
      'new/c.ts': '',
    };
    const page = '| `packages/provider-a` | low < gone < middle < high |\n| `apps/b` | c |\n';
    const result = lint(context, ORDER, sources, { 'docs/architecture.md': page, 'apps/c/src/d/e.ts': '' });
    for (const file of ['type', 'export', 'dynamic', 'entry', 'outside'])
      expect(result).toEqual(failure(`${file}.ts imports`));
    for (const text of ['src/new is not in', 'c/src/d is not in', 'has no gone', 'There is no apps/b'])
      expect(result).toEqual(failure(text));
  });
});

describe('Biome', () => {
  it('fails on a cycle of types', (context) => {
    const sources = {
      'low/x.ts': "import type { Y } from './y';\n\nexport type X = Y[];\n",
      'low/y.ts': "import type { X } from './x';\n\nexport type Y = { x: X };\n",
    };
    expect(lint(context, BIOME, sources)).toEqual(failure('noImportCycles'));
  });

  it.for(['@pctl/core', '@pctl/core/internal'])('fails on a provider that imports %s', (entry, context) => {
    const sources = { 'low/x.ts': `import type { X } from '${entry}';\n\nexport type Y = X[];\n` };
    expect(lint(context, BIOME, sources)).toEqual(failure('noRestrictedImports'));
  });
});
