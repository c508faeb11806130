import { setTimeout as sleep } from 'node:timers/promises';
import type { ContainerInspectInfo } from 'dockerode';
import { statusOf } from '../base/errors';
import { LONGEST_MS } from '../base/stall';
import type { Call } from './call';
import type { Timing } from './timing';

const DEFAULT_GRACE_SECONDS = 10;

/** What the time for a reply depends on. A `transfer` takes as long as its bytes do, and an `exit` as its container. */
export type Workload = 'ordinary' | 'disk' | 'transfer' | 'stop' | 'exit';

export function workloadOf({ method, path, file }: Pick<Call, 'method' | 'path' | 'file'>): Workload {
  const request = `${method} ${path.replace(/\?.*/, '')}`;
  if (/^POST \/containers\/[^/]+\/(stop|restart)$/.test(request)) return 'stop';
  if (/^POST \/containers\/[^/]+\/wait$/.test(request)) return 'exit';
  if (/^POST \/(build|images\/(create|load|.+\/push))$|^GET \/images\/(.+\/)?get$/.test(request)) return 'transfer';
  if (file || /^DELETE \/(volumes|images)\/|^POST \/containers\/create$|\/(prune|commit|df|export)$/.test(request))
    return 'disk';
  return 'ordinary';
}

export interface Deadline {
  timing: Timing;
  /** Aborts when the reply has come. */
  answered: AbortSignal;
  /** Aborts on Ctrl-C. Absent for a request that began later: that is the revert's, and gets all its time. */
  hurry?: AbortSignal;
  /** An ordinary request, with a deadline of its own. */
  inspect(container: string): Promise<ContainerInspectInfo>;
}

async function allow(ms: number, { timing, answered: signal }: Deadline, hurry?: AbortSignal): Promise<void> {
  if (!hurry) return sleep(ms, undefined, { signal, ref: false });
  const startedAt = performance.now();
  await sleep(ms, undefined, { signal: AbortSignal.any([signal, hurry]), ref: false }).catch(() => undefined);
  const leftMs = Math.max(0, ms - (performance.now() - startedAt));
  await sleep(Math.min(leftMs, timing.hurriedReplyMs), undefined, { signal, ref: false });
}

/** Undefined if the engine has no such container any more. */
function look(call: Call, { inspect }: Deadline): Promise<ContainerInspectInfo | undefined> {
  return inspect(call.path.split('/')[2] ?? '').catch((error: unknown) => {
    if (statusOf(error) === undefined) throw error;
    return undefined;
  });
}

async function graceMsOf(call: Call, deadline: Deadline): Promise<number> {
  const configured = async (): Promise<number | undefined> =>
    ((await look(call, deadline))?.Config as { StopTimeout?: number } | undefined)?.StopTimeout;
  const seconds = Number(call.options?.t ?? (await configured()) ?? DEFAULT_GRACE_SECONDS);
  return seconds < 0 ? LONGEST_MS : Math.min(seconds * 1000, LONGEST_MS);
}

/**
 * Resolves when a request that has been sent should have had its reply. Docker 20.10 can deadlock so that it answers
 * pings and never this; then it does not describe the container either, by which a long wait is told from a stuck one.
 */
export async function overdue(call: Call, deadline: Deadline): Promise<void> {
  const { timing, hurry } = deadline;
  const workload = workloadOf(call);
  if (workload === 'transfer') return new Promise(() => undefined);
  while (workload === 'exit') {
    await allow(timing.replyMs, deadline);
    await look(call, deadline);
  }
  if (workload === 'stop') {
    // Most stops are over by then, and need no second request.
    await allow(timing.hurriedReplyMs, deadline);
    // Not even Ctrl-C cuts this short: a revert must not find a container running that is about to be killed.
    await allow(await graceMsOf(call, deadline), deadline);
  }
  await allow(workload === 'disk' ? timing.diskReplyMs : timing.replyMs, deadline, hurry);
}
