// `npm test`: installs, builds, and runs the tests, on the testbed where they need it. Arguments go to vitest.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { prepareInstalls } from './lib/installs.mjs';
import { prepareReleased } from './lib/released.mjs';
import { Failure, outputOf, root, run, say, script } from './lib/run.mjs';
import { needsInstalls, needsReleased, partsFor, reasonToLeaveOut } from './lib/test-needs.mjs';
import { hasCondaForge, obstacle, startTestbed, testbed } from './lib/testbed.mjs';
import { build, install } from './lib/workspace.mjs';

const args = process.argv.slice(2);
const vitest = [process.execPath, join(root, 'node_modules/vitest/vitest.mjs')];
const scratch = mkdtempSync(join(tmpdir(), 'pctl-test-'));

/** The test files that the arguments select. */
function selectedFiles() {
  const list = join(scratch, 'files.json');
  outputOf([...vitest, 'list', '--filesOnly', `--json=${list}`, ...args]);
  return JSON.parse(readFileSync(list, 'utf8')).map(({ file }) => relative(root, file));
}

await script(async () => {
  await install();
  await build();

  const files = selectedFiles();
  const machine = { obstacle: obstacle(), hasCondaForge: hasCondaForge() };
  const leftOut = files.filter((file) => reasonToLeaveOut(file, machine)).sort();
  const omissions = [...new Set(leftOut.map((file) => reasonToLeaveOut(file, machine)))]
    .flatMap((reason) => [
      `Left out, since ${reason}:`,
      ...leftOut.filter((file) => reasonToLeaveOut(file, machine) === reason).map((file) => `  ${file}`),
    ])
    .join('\n');
  if (omissions && (process.env.CI || leftOut.length === files.length))
    throw new Failure(`${omissions}\n${process.env.CI ? 'In CI, every test must run.' : 'No test is left to run.'}`);

  const chosen = files.filter((file) => !leftOut.includes(file));
  const parts = [...new Set(chosen.flatMap(partsFor))];
  const [started, installed, released] = await Promise.allSettled([
    parts.length > 0 ? startTestbed(parts) : undefined,
    chosen.some(needsInstalls) ? prepareInstalls(scratch) : undefined,
    chosen.some(needsReleased) ? prepareReleased() : undefined,
  ]);
  const stop = started.value;
  try {
    for (const { reason } of [started, installed, released]) if (reason) throw reason;
    say('Testing');
    // The tests reach no public server, and start Node thousands of times, which extra certificates slow by a third.
    const env = { PCTL_TESTS_LEFT_OUT: JSON.stringify(leftOut), PCTL_INSTALLS: scratch, NODE_EXTRA_CA_CERTS: '' };
    await run([...(stop ? [testbed, 'run'] : []), ...vitest, 'run', ...args], { env });
  } finally {
    if (omissions) say(omissions);
    await stop?.();
  }
});
rmSync(scratch, { recursive: true });
