import { setTimeout as sleep } from 'node:timers/promises';
import { allEnded } from '../base/concurrency';
import { hasCode, PctlError } from '../base/errors';
import { quote } from '../masking/quote';
import { formatDuration } from '../stack/units';
import type { Session } from './session';

/** Long enough for a server to reboot. */
const WAIT_MS = 120_000;
const MOST_RETURNS = 3;
const FIRST_PAUSE_MS = 500;
/** Each try may be an SSH login, and firewalls such as ufw shut out whoever makes six in half a minute. */
const LONGEST_PAUSE_MS = 6000;

/** One absence is waited for once, however many steps meet it. */
const awaySince = new WeakMap<Session, number>();

/** Changes when a target restarts. Throws only if one is away. */
async function identities({ places }: Session): Promise<string> {
  const each = places.all.map(async ({ target }) =>
    target.identity?.().catch((error: unknown) => (hasCode(error, 'unreachable') ? Promise.reject(error) : '')),
  );
  return (await allEnded(each)).join();
}

/** A target that is shutting down may go on answering, and fail or undo what it is asked for. */
async function undisturbed<Result>(session: Session, step: () => Promise<Result>, onBack: () => void): Promise<Result> {
  const before = await identities(session);
  await session.regainLocks();
  onBack();
  const outcome = step();
  await outcome.catch((error: unknown) => (hasCode(error, 'unreachable') ? Promise.reject(error) : undefined));
  if ((await identities(session)) !== before) throw new PctlError('unreachable', 'The target has restarted.');
  return outcome;
}

/**
 * Runs a step that can be repeated, such as a revert, and again for as long as it fails because a target is away: an
 * engine restarts, or a server reboots. The locks that lapse meanwhile are taken again. After Ctrl-C it does not wait.
 */
export async function outlastAbsence<Result>(session: Session, step: () => Promise<Result>): Promise<Result> {
  const { signal } = session.project.options;
  let returns = 0;
  // Each absence has the whole wait, unless the target keeps coming and going.
  const onBack = (): void => {
    if (awaySince.has(session) && ++returns < MOST_RETURNS) awaySince.delete(session);
  };
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
    try {
      const result = await undisturbed(session, step, onBack);
      awaySince.delete(session);
      return result;
    } catch (error) {
      if (!hasCode(error, 'unreachable') || signal?.aborted) throw error;
      const wait = formatDuration(WAIT_MS);
      if (!awaySince.has(session))
        session.emit({ type: 'note', message: `Waiting up to ${wait} for the target to come back: ${quote(error)}` });
      const since = awaySince.get(session) ?? performance.now();
      awaySince.set(session, since);
      if (performance.now() - since >= WAIT_MS)
        throw new PctlError('unreachable', `the target did not come back within ${wait}. ${quote(error)}`, {
          cause: error,
        });
      await sleep(pauseMs, undefined, { signal }).catch(() => Promise.reject(error));
    }
  }
}
