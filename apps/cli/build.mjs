// Bundles the CLI with the packages that a Docker run needs, which are its `devDependencies`.
// Its `dependencies` stay outside, and load when `import()` or core asks for them.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { licencesOf } from '../../scripts/lib/licences.mjs';

const here = fileURLToPath(new URL('.', import.meta.url));
const { dependencies = {} } = JSON.parse(readFileSync(join(here, 'package.json'), 'utf8'));

const { outputFiles, metafile } = await build({
  absWorkingDir: here,
  entryPoints: ['src/main.ts'],
  // Its paths lead to the packages' sources.
  tsconfig: '../../tsconfig.json',
  bundle: true,
  external: Object.keys(dependencies),
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  banner: { js: '"use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
  define: { 'import.meta.url': 'bundleUrl' },
  // Code from V8's cache cannot use `import()`.
  supported: { 'dynamic-import': false },
  // Names stay, for the stack traces of --verbose.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: 'none',
  metafile: true,
  write: false,
});

const dist = join(here, 'dist');
mkdirSync(dist, { recursive: true });
writeFileSync(join(dist, 'NOTICES.txt'), licencesOf(metafile, here));
// A pctl that starts during the build gets the old bundle or the new one.
writeFileSync(join(dist, 'pctl.tmp'), outputFiles[0].contents);
renameSync(join(dist, 'pctl.tmp'), join(dist, 'pctl.cjs'));
