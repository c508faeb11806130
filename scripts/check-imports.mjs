// Holds each package to its order of folders, as the table in docs/architecture.md states it. Biome finds cycles.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import ts from 'typescript';
import { Failure, script } from './lib/run.mjs';

const PAGE = 'docs/architecture.md';

/** By package, its folders from the lowest to the highest. */
function readOrders() {
  const rows = readFileSync(PAGE, 'utf8').matchAll(/^\| `((?:apps|packages)\/[\w-]+)` +\| (.*?) +\|$/gm);
  return new Map([...rows].map(([, name, order]) => [join(name), order.split(' < ')]));
}

/** The folder of a path in `src`, or the name of a file that is in none. */
const partOf = (path) => path.split(sep)[0].replace(/\.tsx?$/, '');

function importsOf(file) {
  const { importedFiles } = ts.preProcessFile(readFileSync(file, 'utf8'));
  return importedFiles.map(({ fileName }) => fileName).filter((name) => name.startsWith('.'));
}

function* violationsIn(name, order) {
  const src = join(name, 'src');
  const files = readdirSync(src, { recursive: true }).filter((file) => /(?<!\.test)\.tsx?$/.test(file));
  const folders = new Set(files.filter((file) => file.includes(sep)).map(partOf));
  for (const folder of folders) if (!order.includes(folder)) yield `${join(src, folder)} is not in the order`;
  for (const part of order) if (!files.some((file) => partOf(file) === part)) yield `${src} has no ${part}`;

  // Files that the order does not name, such as the entries, stand above all that it does.
  const rankOf = (path) => (order.includes(partOf(path)) ? order.indexOf(partOf(path)) : order.length);
  for (const file of files) {
    for (const imported of importsOf(join(src, file))) {
      const path = join(dirname(file), imported);
      if (/\.(css|json|svg)$/.test(path)) continue;
      if (partOf(path) === '..') yield `${join(src, file)} imports ${imported}, which is outside ${src}`;
      else if (rankOf(path) > rankOf(file)) yield `${join(src, file)} imports ${imported}, which is above it`;
    }
  }
}

await script(async () => {
  const orders = readOrders();
  const present = ['apps', 'packages'].flatMap((group) => readdirSync(group).map((name) => join(group, name)));
  const packages = present.filter((name) => existsSync(join(name, 'src')));
  const violations = packages.flatMap((name) => [...violationsIn(name, orders.get(name) ?? [])]);
  for (const name of orders.keys()) if (!packages.includes(name)) violations.push(`There is no ${name}`);
  if (violations.length > 0)
    throw new Failure([`Against the order of folders in ${PAGE}:`, ...violations].join('\n  '));
});
