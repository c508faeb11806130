import { allEnded } from '../base/concurrency';
import { isPctlError } from '../base/errors';
import { canonical } from '../base/json';
import { type Assessment, planOf } from '../checks/assess';
import { checkUnsentEdits, declineUnsentEdits } from '../checks/mounts';
import { describeNew, type Store } from '../checks/new-target';
import { cancelled, checkOverride, checkOwnership, refuse } from '../checks/ownership';
import { recordedVariables, variablesOf } from '../checks/variables';
import type { Revision } from '../contract/revision';
import type { Move } from '../plan/planner';
import { isChange } from '../plan/steps';
import { writeOutlines } from '../release/outlines';
import { Intent, ORPHAN } from '../session/desired-stack';
import { type Session, withSession } from '../session/session';
import { restore, storedOf } from '../session/stored-revisions';
import { restartPolicies } from '../stack/restart';
import { prepare } from '../transaction/prepare';
import { conclude, type DeployResult } from '../transaction/result';
import { revert } from '../transaction/revert';
import { transact, withAftermath } from '../transaction/transaction';
import { type PlanOptions, review } from './plan';

export interface DeployOptions extends PlanOptions {
  /** False leaves a failed deploy as it is, for debugging. */
  rollback?: boolean;
  /** How long each service may take to be ready, in place of its own `timeout`. */
  timeoutMs?: number;
  /** Asked before a stack's volumes start empty on a target that has no record of it. False cancels the deploy. */
  confirmNew?(volumes: Store[]): boolean | Promise<boolean>;
}

function revisionsOf(
  intent: Intent,
  { moves, findings }: Pick<Assessment, 'moves' | 'findings'>,
): Map<string, Revision> {
  const revisions = new Map<string, Revision>();
  for (const { name, goal, standing } of moves) {
    const recorded = standing?.recorded;
    if (!goal?.image) continue;
    const data = findings.get(name)?.data ?? recorded?.data ?? [];
    const revision = intent.inputs.has(name) ? intent.revisionOf(goal, goal.image, data) : recorded;
    const { finished, listens } = (revision?.id === recorded?.id && recorded) || {};
    if (revision) revisions.set(name, { ...revision, finished, listens });
  }
  return revisions;
}

/** The restart policy is one thing that a clean-up changes in place. */
function lacksRestartPolicy(session: Session, { place, standing }: Move): boolean {
  const { recorded, observed } = standing ?? {};
  if (!recorded || !observed) return false;
  const policies = restartPolicies(recorded.service, session.places.get(place).target.local ?? false);
  return observed.instances.some(({ state, restart }) => state === 'running' && restart && !policies.includes(restart));
}

/** Whether the targets and their records are just as they should be, so that no lock is needed. */
function isSettled(session: Session, intent: Intent, moves: Move[]): boolean {
  if (session.places.all.some(({ ledger, observation }) => ledger.value.journal || observation.leftovers)) return false;
  if (moves.some(({ action }) => action !== 'none' && action !== 'keep')) return false;
  if (moves.some((move) => lacksRestartPolicy(session, move))) return false;
  if (moves.length > 0 && variablesOf(session, intent, false).length > recordedVariables(session).length) return false;
  const revisions = revisionsOf(intent, { moves, findings: new Map() });
  const summary = (revision?: Revision): string =>
    canonical([revision?.fingerprint, revision?.buildDigest, revision?.image, revision?.service.defaultRestart]);
  return moves.every(
    ({ name, action, standing }) => action === 'keep' || summary(revisions.get(name)) === summary(standing?.recorded),
  );
}

/** Says which volumes start empty on a new target, and asks once. */
async function announceNew(session: Session, stores: Store[], options: DeployOptions): Promise<void> {
  if (stores.length === 0) return;
  for (const message of describeNew(session.project.name, stores)) session.emit({ type: 'note', message });
  if (options.allowNew || options.allowEmptyVolume) return;
  if ((await options.confirmNew?.(stores)) === false) throw cancelled();
}

/** All that can fail without touching what runs. It returns the exact plan, now that every image is known. */
async function getReady(session: Session, intent: Intent, options: DeployOptions): Promise<Assessment> {
  await intent.findImages();
  const draft = await review(session, intent, await intent.plan(), options);
  session.emit({ type: 'plan', plan: planOf(session, draft) });
  refuse(draft.refusals);
  await announceNew(session, draft.newStores, options);
  const repaired = draft.moves.filter(({ name }) => !intent.inputs.has(name));
  await restore(session, storedOf(session, repaired, revisionsOf(intent, draft)));
  await prepare(session, intent, draft.moves);
  if (
    draft.moves.every(
      ({ name, goal }) => !intent.inputs.has(name) || !goal || goal.image?.id === intent.imageOf(name)?.id,
    )
  )
    return draft;
  const exact = await review(session, intent, await intent.plan(), options);
  refuse(exact.refusals);
  // Only now is it known which volumes the images declare.
  if (draft.newStores.length === 0) await announceNew(session, exact.newStores, options);
  return exact;
}

function reportIdle(session: Session, intent: Intent, moves: Move[]): void {
  for (const { name, place, action, reasons } of moves) {
    if (action === 'none')
      session.emit({ type: 'service', outcome: 'unchanged', ...session.refTo(session.places.get(place), name) });
    if (action === 'keep' && reasons[0] === ORPHAN) session.warn(`Service "${name}" was kept: it is ${ORPHAN}`);
  }
  for (const name of intent.unclaimed)
    session.warn(`No provider recorded service "${name}" in the state file; was it deployed?`);
}

async function change(session: Session, intent: Intent, options: DeployOptions): Promise<Assessment> {
  await session.lock('deploy');
  const assessment = await getReady(session, intent, options).catch(async (error: unknown) => {
    // This run has touched nothing, but it must not walk away from what a killed one left half done.
    const journals = session.places.all.flatMap(({ ledger }) => ledger.value.journal ?? []);
    const isHalfDone = journals.some(({ touched, halted }) => touched.length > 0 && !halted);
    if (!session.live && journals.length === 0 && !(isPctlError(error) && error.code === 'refused')) {
      // A record tells a later destroy that images, files and networks may have been prepared.
      await Promise.allSettled(session.places.all.map(({ ledger }) => ledger.write(ledger.value)));
    }
    if (session.live && journals.length === 0 && isPctlError(error) && error.code === 'failed')
      throw withAftermath(error, [`Release ${session.live.number} is still live, and was not touched.`]);
    if (!isHalfDone || options.rollback === false || session.signal.aborted) throw error;
    const report = await revert(session, { before: session.standings, layout: new Map(), ready: new Set() });
    throw withAftermath(error, ['This deploy changed nothing, but an earlier one had not finished.', ...report]);
  });
  const { moves, findings, fresh } = assessment;
  reportIdle(session, intent, moves);
  await transact(session, {
    moves,
    findings,
    fresh,
    revisions: revisionsOf(intent, assessment),
    variables: variablesOf(session, intent, moves.some(isChange)),
    outcome: 'deployed',
    files: { onConflict: options.onConflict },
    rollback: options.rollback,
    timeoutMs: options.timeoutMs,
  });
  const outlines = session.places.all.map(({ target, ledger }) =>
    writeOutlines(target.records, ledger.live?.revisions ?? [], intent.manifests),
  );
  // Without them, the next plan says only that the build changed.
  await allEnded(outlines).catch(() => undefined);
  // The release is live. If this fails, the next deploy asks again.
  await declineUnsentEdits(intent, options).catch(() => undefined);
  return assessment;
}

/**
 * Brings the targets to what the stack says, as one transaction. If it throws, every service is back on the release
 * that was live, or the error's `aftermath` says which is not.
 */
export function deploy(options: DeployOptions = {}): Promise<DeployResult> {
  return withSession(options, 'deploy', async (session) => {
    refuse(checkOverride(session));
    const [intent] = await Promise.all([Intent.read(session, options), session.survey()]);
    await intent.findImages();
    const moves = await intent.plan();
    if (!isSettled(session, intent, moves)) {
      refuse(await checkOwnership(session));
      return conclude(session, await change(session, intent, options), true);
    }
    refuse(await checkUnsentEdits(intent, options));
    await declineUnsentEdits(intent, options);
    reportIdle(session, intent, moves);
    return conclude(session, { moves, findings: new Map(), risks: new Map(), refusals: [] }, false);
  });
}
