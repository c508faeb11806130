import { rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TestContext } from 'vitest';
import { engineAt } from './engines';
import { root } from './project';
import { must } from './shell';
import { teardownOf } from './teardown';

interface Options {
  /** The size of a small disk for the engine's data, such as `64m`. */
  disk?: string;
  /** A path in `/run` at which the engine sees its data, for records that must hold on any server. */
  dataRoot?: string;
  /** The engine has a stock one's address ranges, for about 30 networks. */
  stockPools?: boolean;
  /** The server has `address6`, and its engine writes IPv6 rules. */
  ipv6?: boolean;
  /** `deploy` reaches Docker through sudo. */
  user?: 'root' | 'deploy';
}

const testbed = (...args: string[]) => must(join(root, 'testbed/testbed'), ['server', ...args]);

/** An SSH host with an empty engine, which one test may reboot, prune, freeze or fill. It goes when the test ends. */
export async function ownServer(context: Pick<TestContext, 'onTestFinished'>, options: Options = {}) {
  const { disk, dataRoot, stockPools, ipv6, user = 'root' } = options;
  const teardown = teardownOf(context);
  const flags = [
    ...(disk ? ['--disk', disk] : []),
    ...(dataRoot ? ['--data-root', dataRoot] : []),
    ...(stockPools ? ['--stock-pools'] : []),
    ...(ipv6 ? ['--ipv6'] : []),
  ];
  const started = await testbed('start', '--owner', String(process.pid), ...flags);
  const { name, address, address6, socket, data } = JSON.parse(started) as Record<string, string>;
  const filler = join(data, 'filler');

  // One action at a time, so that the test's end waits for a restart that is under way.
  let last: Promise<unknown> = Promise.resolve();
  function inTurn(action: () => Promise<unknown>) {
    const done = last.then(action).then(() => undefined);
    last = done.catch(() => undefined);
    return done;
  }
  const act = (action: string) => inTurn(() => testbed(action, name));

  const server = {
    name,
    /** For `--host`. */
    host: `${user}@${name}`,
    /** Where its published ports answer. */
    address,
    address6,
    /** As `DOCKER_HOST`, this makes its engine pctl's local one. */
    dockerHost: `unix://${socket}`,
    /** The folder in which its engine keeps everything, as the test sees it. */
    dataFolder: data,
    engine: engineAt(`unix://${socket}`),
    /** The engine stops gracefully, SSH connections close, and all comes back with an empty `/run` and a new network. */
    reboot: () => act('reboot'),
    stopEngine: () => act('stop-engine'),
    startEngine: () => act('start-engine'),
    /** SSH connections stay. */
    restartEngine: (awayMs = 0) =>
      inTurn(async () => {
        await testbed('stop-engine', name);
        await sleep(awayMs);
        await testbed('start-engine', name);
      }),
    /** The engine takes connections and answers none. Containers run on. */
    freeze: () => act('freeze'),
    thaw: () => act('thaw'),
    async fillDisk(leaveBytes = 0) {
      if (!disk) throw new Error('Only a server with the option "disk" can be filled');
      await server.freeDisk();
      const { bavail, bsize } = await statfs(data);
      await must('fallocate', ['--length', String(bavail * bsize - leaveBytes), filler]);
    },
    freeDisk: () => rm(filler, { force: true }),
  };
  teardown.beforeDestroy.push(server.freeDisk, server.thaw, server.startEngine);
  teardown.afterDestroy.push(() => act('remove'));
  return server;
}

export type OwnServer = Awaited<ReturnType<typeof ownServer>>;
