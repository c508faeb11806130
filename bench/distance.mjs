// A deploy with nothing to do, on a target that is near and on one that is made to seem far.
import { once } from 'node:events';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CHANGED, median, numbered, Stack, seconds, UNCHANGED, webServer } from './workbench.mjs';

const ROUND_TRIP_MS = 100;
/** Round trips are counted at a delay beside which the run's own time and noise are small. */
const COUNTING_MS = 1000;

/** Passes TCP on to a target, `delayMs` late in each direction. A new connection costs a round trip, as TCP's does. */
async function relay(host, port) {
  const line = { delayMs: 0 };
  const forward = (from, to, opened) => {
    let queue = opened;
    const later = (act) => {
      const due = opened.then(() => line.delayMs && sleep(line.delayMs));
      queue = Promise.all([queue, due]).then(act);
    };
    from.on('data', (chunk) => later(() => to.write(chunk)));
    from.on('end', () => later(() => to.end())).on('error', () => to.destroy());
  };
  line.server = createServer({ allowHalfOpen: true, noDelay: true }, (near) => {
    const far = connect({ host, port, allowHalfOpen: true, noDelay: true });
    const opened = sleep(2 * line.delayMs);
    forward(near, far, opened);
    forward(far, near, opened);
  });
  await once(line.server.listen(0, '127.0.0.1').unref(), 'listening');
  return Object.assign(line, { port: line.server.address().port });
}

async function overSsh(stack) {
  const line = await relay('remote', 22);
  const ssh = join(stack.scratch, 'ssh');
  const detour = `-o HostName=127.0.0.1 -o Port=${line.port} -o HostKeyAlias=remote`;
  writeFileSync(ssh, `#!/bin/sh\nPATH=\${PATH#*:} exec ssh ${detour} "$@"\n`);
  chmodSync(ssh, 0o755);
  stack.flags = ['--host', 'root@remote'];
  stack.env = { PATH: `${stack.scratch}:${process.env.PATH}` };
  return line;
}

async function onKubernetes(stack) {
  const config = readFileSync(process.env.KUBECONFIG, 'utf8');
  const [address, host, port] = /https:\/\/([\d.]+):(\d+)/.exec(config);
  const line = await relay(host, Number(port));
  const KUBECONFIG = join(stack.scratch, 'kubeconfig');
  writeFileSync(KUBECONFIG, config.replace(address, `https://127.0.0.1:${line.port}`));
  stack.flags = ['--provider', 'kubernetes', '--option', `namespace=${stack.name}`];
  stack.env = { KUBECONFIG };
  return line;
}

function nothingChanged(reach) {
  return (runs) =>
    new Stack().use(async (stack) => {
      const line = await reach(stack);
      stack.describe(numbered(20, () => webServer('5s')));
      await stack.pctl('deploy', CHANGED);
      const { requests } = await stack.probed('deploy', UNCHANGED);
      const times = new Map([0, ROUND_TRIP_MS, COUNTING_MS].map((roundTripMs) => [roundTripMs, []]));
      for (let run = 0; run < runs; run++) {
        for (const [roundTripMs, taken] of times) {
          line.delayMs = roundTripMs / 2;
          taken.push((await stack.pctl('deploy', UNCHANGED)).time);
        }
      }
      line.delayMs = 0;
      const [near, far, farthest] = [...times.values()].map(median);
      return [seconds(near), seconds(far), requests, Math.round(((farthest - near) * 1000) / COUNTING_MS)];
    });
}

export const tables = [
  {
    title: 'Over a network',
    headings: ['Nothing changed, 20 services', 'No delay', `${ROUND_TRIP_MS} ms round trip`, 'Requests', 'Round trips'],
    cases: {
      ssh: ['Docker over SSH', nothingChanged(overSsh), 'remote'],
      kubernetes: ['Kubernetes', nothingChanged(onKubernetes), 'cluster'],
    },
  },
];
