import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { faultsOfCodes, type Sources } from '../support/codes';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

function sourcesIn(group: string): Sources {
  const folders = readdirSync(join(ROOT, group)).map((name) => join(group, name, 'src'));
  const files = folders
    .filter((folder) => existsSync(join(ROOT, folder)))
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
    )
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file));
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(ROOT, file), 'utf8')]));
}

it('every refusal has a code, and every code is worded, unique and used', () => {
  const sources = { ...sourcesIn('packages'), ...sourcesIn('apps') };
  expect(Object.keys(sources)).toContain('packages/server/src/refusals.ts');
  expect(faultsOfCodes(sources)).toEqual([]);
});

const SOUND = `const refusals = catalogue('a', { full: () => 'It is full' });
throw new RequestError('conflict', refusals.full());
if (problem.code === 'a.full') retry();`;

it.each([
  ["throw new PctlError('refused', 'No')", 'has a refusal with no code'],
  ["throw new core.PctlError(isOld ? 'refused' : 'failed', why)", 'has a refusal with no code'],
  ["throw new RequestError('conflict', 'No')", 'has a refusal with no code'],
  ["const more = catalogue('a', { mute: () => '' }); more.mute()", 'a.mute has no wording'],
  ["const more = catalogue('a', { mute: () => ({ summary: '', remedy: 'a' }) }); more.mute()", 'a.mute has no wording'],
  ["const more = catalogue('a', { full: () => 'Again' }); more.full()", 'a.full is defined twice'],
  ["const more = catalogue('a', { idle: () => 'Idle' })", 'a.idle is never used'],
  ["if (problem.code === 'a.gone') retry()", 'names a.gone, which no catalogue has'],
  ["switch (code) { case 'a.gone': }", 'names a.gone'],
  ["['a.full', 'a.gone'].includes(code)", 'names a.gone'],
  ["throw diagnosticError({ code: 'a.gone', message })", 'names a.gone'],
])('finds the fault in %s', (text, fault) => {
  expect(faultsOfCodes({ 'a/src/sound.ts': SOUND, 'a/src/faulty.ts': text })).toEqual([expect.stringContaining(fault)]);
});
