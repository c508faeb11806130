import type { Readiness } from '../contract/rollout';
import { formatDuration } from '../stack/units';
import type { Exit, Expectations, InstanceFacts } from './facts';
import { reviewPorts } from './ports';

export type Verdict =
  | { is: 'waiting'; for: string }
  | { is: Readiness; warning?: string }
  | { is: 'failed'; why: string; timedOut?: boolean };

/** How long an instance must stay up if nothing else vouches for it. */
export const SETTLE_MS = 2000;
export const SILENT_PORT_MS = 30_000;
/** Shorter, since a worker often shares its image, and so its EXPOSE, with a server. */
export const SILENT_IMAGE_PORT_MS = 10_000;
/** How long the target may take to notice that a database has ended its set-up. */
const RECOVERY_MS = 40_000;
/** The waits of the last look have ends of their own, which a short timeout must not cut off. */
const LAST_LOOK_MS = 60_000;
const MOST_EXITS = 3;

const waiting = (what: string): Verdict => ({ is: 'waiting', for: what });
const failed = (why: string): Verdict => ({ is: 'failed', why });
const portNames = (ports: number[]): string => (ports.length > 0 ? `port ${ports.join(' or ')}` : 'a port');

export function describeExit({ status, outOfMemory, startError }: Exit): string {
  if (startError) return `cannot start: ${startError}`;
  return outOfMemory ? 'ran out of memory' : `exited with status ${status}`;
}

/** For an instance that has ended for good. */
function judgeEnd({ job, hasPorts, hasCheck, replacing }: Expectations, exit: Exit | undefined): Verdict {
  if (exit?.status !== 0) return failed(exit ? describeExit(exit) : 'has stopped');
  if (job) return { is: 'finished' };
  if (hasPorts || hasCheck || replacing) return failed('exited with status 0, and is not declared as a job');
  return { is: 'finished', warning: 'exited with status 0; if it is meant to, declare it with job: true' };
}

function judgeExits(expected: Expectations, facts: InstanceFacts): Verdict | undefined {
  const { state, exits = 0, lastExit } = facts;
  const [policy, retries = MOST_EXITS] = expected.restart?.split(':') ?? [];
  const isFinal = policy === 'no' || (policy === 'on-failure' && lastExit?.status === 0) || lastExit?.startError;
  if (state === 'exited' || (exits > 0 && isFinal)) return judgeEnd(expected, lastExit);

  const hint = lastExit?.status === 0 ? ' (declare it with job: true if it is meant to end)' : '';
  const restarting = lastExit && `keeps restarting: it ${describeExit(lastExit)}${hint}`;
  const allowed = expected.retries ?? Math.min(MOST_EXITS - 1, Number(retries));
  if (exits > allowed) return failed(restarting ?? 'keeps restarting');
  if (expected.steadyMs && facts.exitsSinceReady && !isRecycled(expected, facts))
    return failed(restarting ?? 'keeps crashing');
  return state === 'restarting' ? waiting('it to restart') : undefined;
}

/** Some workers exit 0 after a while, to be started afresh. A server that does so drops its requests. */
function isRecycled({ hasPorts, hasCheck }: Expectations, { exitsSinceReady, lastExit }: InstanceFacts): boolean {
  return Boolean(exitsSinceReady) && lastExit?.status === 0 && !hasPorts && !hasCheck;
}

function lostPorts({ named }: Expectations, { listening = [], loopback = [] }: InstanceFacts, owed: number[]): Verdict {
  const hidden = owed.filter((port) => loopback.includes(port));
  if (hidden.length > 0) return failed(`listens on ${portNames(hidden)} at 127.0.0.1 only; bind 0.0.0.0`);
  const others = listening.length > 0 ? `, but on ${listening.join(' and ')}` : '';
  const advice = named.length === 0 ? '; if that is meant, name the new port under expose' : '';
  return failed(`does not listen on ${portNames(owed)}${others}${advice}`);
}

/** A slow start has the whole timeout, unless its check fails. One that is over, and has left a port silent, has failed. */
function judgeHealth(expected: Expectations, facts: InstanceFacts): Verdict | undefined {
  const { listening, startedMs = 0, healthyMs = 0, upMs = 0, failingMs = upMs } = facts;
  const { owed } = reviewPorts(expected, facts);
  const isSettingUp = expected.setUp === 'database' && expected.steadyMs === undefined;
  // A target may hold the check back until the owed ports listen.
  const unhealthyMs = Math.max(expected.unhealthyMs, owed.length > 0 ? SILENT_PORT_MS : 0);
  if (facts.health === 'unhealthy' || (facts.health === 'failing' && failingMs >= unhealthyMs)) {
    // A check over TCP cannot pass during the set-up.
    if (isSettingUp && listening && startedMs < RECOVERY_MS)
      return waiting(listening.length > 0 ? 'its health check' : 'its set-up to end');
    return owed.length > 0 ? lostPorts(expected, facts, owed) : failed('is unhealthy');
  }
  if (owed.length === 0) return undefined;
  const graceMs = Math.max(SILENT_PORT_MS, expected.graceMs ?? 0);
  const isStarting = isSettingUp || (startedMs < graceMs && healthyMs < SILENT_PORT_MS);
  return isStarting ? waiting(`${portNames(owed)} to listen`) : lostPorts(expected, facts, owed);
}

/** A domain must never lead to a port on which nothing listens, however long that takes. */
function judgeRoutes({ named, exposed }: Expectations, facts: InstanceFacts): Verdict | undefined {
  const { listening, routed = [], upMs = 0 } = facts;
  const narrow = routed.find((port) => facts.narrow?.includes(port));
  if (narrow) {
    const remedy = 'bind 0.0.0.0 (for Next.js, set HOSTNAME to 0.0.0.0)';
    return failed(`listens on port ${narrow} at only one of its addresses, which the proxy may not reach; ${remedy}`);
  }
  const silent = listening && routed.find((port) => !listening.includes(port));
  if (!silent) return undefined;
  if (listening.length > 0 && upMs > SILENT_PORT_MS && !named.includes(silent)) {
    const remedy = `name the port, as in domain: {host: …, port: ${listening[0]}}`;
    return failed(`listens on ${listening.join(' and ')}, but its domain leads to port ${silent}; ${remedy}`);
  }
  const isGuess = named.length + exposed.length + listening.length === 0;
  return waiting(`${portNames(isGuess ? [] : [silent])} to listen, beyond 127.0.0.1, for its domain`);
}

/** How long a port that has never listened is waited for. A database listens on none while it sets itself up. */
function patienceOf({ named, exposed, hasCheck, runsImage, setUp }: Expectations): number {
  if (named.length + exposed.length === 0) return 0;
  if (setUp === 'database') return Number.POSITIVE_INFINITY;
  if (named.length > 0 || setUp) return SILENT_PORT_MS;
  return hasCheck || runsImage ? SILENT_IMAGE_PORT_MS : 0;
}

function silenceWarning(named: number[], { listening, loopback = [] }: InstanceFacts): string | undefined {
  if (named.length === 0) return undefined;
  if (!listening) return `could not see whether anything listens on ${portNames(named)}`;
  const silence = `nothing listens on ${portNames(named)} after ${formatDuration(SILENT_PORT_MS)}`;
  const isHidden = named.some((port) => loopback.includes(port));
  return isHidden ? `${silence} for others to reach: it is bound at 127.0.0.1 only; bind 0.0.0.0` : silence;
}

function judgeStart(expected: Expectations, facts: InstanceFacts): Verdict {
  const { hasCheck, named } = expected;
  const { upMs = 0, healthyMs = 0 } = facts;
  const { isOpen } = reviewPorts(expected, facts);
  if (hasCheck && facts.health !== 'healthy' && !(isOpen && facts.passed)) return waiting('its health check');
  if (isOpen) return { is: 'serving' };
  const silentMs = hasCheck ? healthyMs : upMs;
  if (facts.listening && silentMs < patienceOf(expected)) return waiting(`${portNames(named)} to listen`);
  if (!hasCheck && upMs < SETTLE_MS) return waiting('it to stay up');
  return { is: 'serving', warning: silenceWarning(named, facts) };
}

/** Where no check vouches for it and a release is at stake, or it has restarted, it must have run for a while. */
function judgeLastLook(expected: Expectations, facts: InstanceFacts, waitedMs: number): Verdict {
  const { hasCheck, replacing, updating, steadyMs = 0 } = expected;
  const { upMs = 0 } = facts;
  const isInDoubt = (!hasCheck && (replacing || updating)) || facts.exits;
  const crashFreeMs = isRecycled(expected, facts) ? waitedMs : upMs;
  const isEarly = crashFreeMs < steadyMs || (isInDoubt && upMs < SETTLE_MS);
  return isEarly ? waiting('it to stay up') : { is: 'serving' };
}

function judgeRunning(expected: Expectations, facts: InstanceFacts, waitedMs: number): Verdict {
  if (expected.job) return waiting('the job to end');
  const unwell = judgeHealth(expected, facts);
  if (unwell) return unwell;
  if (expected.steadyMs !== undefined) return judgeLastLook(expected, facts, waitedMs);
  return judgeRoutes(expected, facts) ?? judgeStart(expected, facts);
}

/** Whether an instance serves, has finished or has failed, when it has been waited for for `waitedMs`. */
export function judgeInstance(expected: Expectations, given: InstanceFacts, waitedMs: number): Verdict {
  const facts = { upMs: waitedMs, ...given };
  const { fault, state, waitingFor } = facts;
  if (fault) return failed(fault);
  let verdict = judgeExits(expected, facts);
  verdict ??= state === 'pending' ? waiting(waitingFor ?? 'it to start') : judgeRunning(expected, facts, waitedMs);
  if (verdict.is === 'serving' && waitingFor) verdict = waiting(waitingFor);

  const limitMs = expected.timeoutMs + (expected.steadyMs === undefined ? 0 : LAST_LOOK_MS);
  if (verdict.is !== 'waiting' || waitedMs <= limitMs) return verdict;
  const why = `was not ready within ${formatDuration(expected.timeoutMs)}: still waiting for ${verdict.for}`;
  return { is: 'failed', why, timedOut: true };
}
