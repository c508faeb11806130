import { formatDuration, PctlError, unlessAborted } from '@pctl/core/provider';

/** A sign-in may wait for a browser or a hardware key, and a cloud's client tries several times by itself. */
export const OUTSIDE_MS = 120_000;

export interface Deadline {
  ms: number;
  /** What to throw when the time is up. */
  late(): Error;
  /** Ends what is under way within `GRACE_MS`. What begins afterwards belongs to the revert, and is left to run. */
  interrupt?: AbortSignal;
}

/** A write that is about to be answered is better heard out than left in doubt. */
const GRACE_MS = 3000;

/** Gives `work` a signal that aborts at the deadline, and does not rely on its obeying that. */
export async function within<Result>(
  { ms, late, interrupt }: Deadline,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const over = new AbortController();
  const timers = [setTimeout(() => over.abort(late()), ms)];
  const onInterrupt = (): number => timers.push(setTimeout(() => over.abort(interrupt?.reason), GRACE_MS));
  // A signal of its own, since Node warns of more than ten listeners on one.
  const interrupted = AbortSignal.any(interrupt ? [interrupt] : []);
  interrupted.addEventListener('abort', onInterrupt);
  try {
    return await unlessAborted(work(over.signal), over.signal);
  } finally {
    interrupted.removeEventListener('abort', onInterrupt);
    for (const timer of timers) clearTimeout(timer);
  }
}

/** For a call to a cloud's own API or sign-in. `what` follows "Cannot". */
export function askCloud<Result>(what: string, work: () => Promise<Result>, interrupt?: AbortSignal): Promise<Result> {
  const late = (): Error => new PctlError('unreachable', `Cannot ${what}: no answer in ${formatDuration(OUTSIDE_MS)}`);
  return within({ ms: OUTSIDE_MS, late, interrupt }, work);
}
