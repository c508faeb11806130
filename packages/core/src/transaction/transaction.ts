import { isPctlError, messageOf, PctlError } from '../base/errors';
import { isChange } from '../plan/steps';
import type { Session } from '../session/session';
import { Convergence, type Course } from './convergence';
import { describeEvidence, gatherEvidence, newAttempt, recordFailure } from './evidence';
import { type Commit, changesOf, commit, knownRevisions, layoutOf, tidy, writeJournal } from './layout';
import { lookAfterFailure, revert } from './revert';

export interface Transaction extends Course, Pick<Commit, 'variables' | 'restores'> {
  /** False leaves a failure as it is. */
  rollback?: boolean;
}

export function withAftermath(error: unknown, aftermath: string[]): PctlError {
  const { code, problems, output } = isPctlError(error) ? error : new PctlError('failed', '');
  const failure = new PctlError(code, messageOf(error), { problems, output, aftermath, cause: error });
  if (error instanceof Error) failure.stack = error.stack;
  return failure;
}

/** Ends with the whole stack on the new release, and returns its number; or on the old one, and throws. */
export async function transact(session: Session, transaction: Transaction): Promise<number> {
  const { moves, revisions, variables, restores, timeoutMs } = transaction;
  const before = session.standings;
  const layout = layoutOf(moves, revisions);
  const known = knownRevisions(session, layout);
  const touched = moves.filter(isChange).map(({ name }) => name);
  // Repairs bring back the live release, and so make no new one.
  const changes = changesOf(moves.filter(({ action, standing }) => action !== 'repair' || !standing?.recorded));
  const convergence = new Convergence(session, transaction);
  const attempt = await newAttempt(session, moves);
  session.signal.throwIfAborted();

  let release: number;
  try {
    if (touched.length > 0) await writeJournal(session, { touched, attempt, layout });
    await convergence.run();
    release = await commit(session, { layout, changes, variables, restores, attempt: attempt.id });
  } catch (error) {
    if (session.isOusted || (isPctlError(error) && error.code === 'locked')) {
      throw withAftermath(error, ['The next deploy repairs what this one left.']);
    }
    const evidence = await gatherEvidence(session, { id: attempt.id, layout, convergence }, error);
    if (transaction.rollback !== false) {
      const { ready, settingUp } = convergence;
      throw withAftermath(error, await revert(session, { before, layout, ready, settingUp, evidence }, timeoutMs));
    }
    await recordFailure(session, evidence, { touched: [...session.unverified], halted: true }).catch(() => undefined);
    throw withAftermath(error, [
      `Left as it is; ${session.live ? '"pctl rollback" or ' : ''}the next deploy repairs it.`,
      ...describeEvidence(evidence),
      ...(await lookAfterFailure(session)),
    ]);
  }
  if (changes.length > 0) session.emit({ type: 'committed', release });
  await tidy(session, known);
  return release;
}
