// Deploys with the released pctl, and stores what it left in tests/remote/released, for clones that lack its commit.
import { join } from 'node:path';
import { prepareReleased, releasedCli } from './lib/released.mjs';
import { Failure, root, run, say, script } from './lib/run.mjs';
import { obstacle, startTestbed, testbed } from './lib/testbed.mjs';
import { buildCli, install } from './lib/workspace.mjs';

// Releases record the machine that made them, and yours need not be committed.
const UNDER_ANOTHER_NAME = ['unshare', '--uts', 'sh', '-c', 'hostname laptop && exec "$@"', 'sh'];
const vitest = [process.execPath, join(root, 'node_modules/vitest/vitest.mjs')];

await script(async () => {
  if (obstacle()) throw new Failure(`The fixtures cannot be made here: ${obstacle()}`);
  await prepareReleased();
  if (!releasedCli()) throw new Failure('Fetch the history first: git fetch --unshallow');
  await install();
  await buildCli();
  const stop = await startTestbed(['remote']);
  try {
    say('Storing the fixtures, and testing with them');
    const env = { PCTL_STORE_FIXTURES: '1' };
    await run([...UNDER_ANOTHER_NAME, testbed, 'run', ...vitest, 'run', 'upgrade-fixtures'], { env });
  } finally {
    await stop();
  }
});
