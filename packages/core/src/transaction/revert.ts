import { allEnded } from '../base/concurrency';
import { formatError, hasCode, PctlError } from '../base/errors';
import { checkMoves } from '../checks/assess';
import { lostData } from '../checks/data';
import type { Revision } from '../contract/revision';
import { quote } from '../masking/quote';
import { runs } from '../plan/drift';
import type { Standing } from '../plan/goal';
import { type Move, planMoves } from '../plan/planner';
import { outlastAbsence } from '../session/outages';
import { saveState } from '../session/save-state';
import type { Session } from '../session/session';
import { restore, storedOf } from '../session/stored-revisions';
import { Convergence } from './convergence';
import { describeEvidence, type Evidence, recordFailure } from './evidence';
import { commit, knownRevisions, type Layout, tidy } from './layout';
import { SetUps } from './set-ups';

export interface Failure {
  /** The targets as they were before the attempt. */
  before: Standing[];
  /** What it was going to commit. */
  layout: Layout;
  /** The services that became ready on their new revision. */
  ready: ReadonlySet<string>;
  settingUp?: ReadonlyMap<string, Promise<boolean>>;
  evidence?: Evidence;
}

function describeRunning(session: Session): string[] {
  const lines = session.standings.map(({ name, recorded, observed }) => {
    const instances = observed?.instances ?? [];
    const states =
      [...new Set(instances.map(({ state }) => state))].join(', ') ||
      (recorded?.service.job ? 'completed' : 'not running');
    const isRecorded = instances.every(({ revision }) => revision === recorded?.id);
    return `  ${name}: ${states} (${isRecorded ? `release ${session.live?.number}` : 'in no release'})`;
  });
  return lines.length > 0 ? ['Running now:', ...lines] : ['Nothing of the stack is running.'];
}

/** What runs now, as lines for an error. */
export async function lookAfterFailure(session: Session): Promise<string[]> {
  return session.survey().then(
    () => describeRunning(session),
    () => [],
  );
}

const isSame = (a: Standing, b: Standing): boolean => a.name === b.name && a.place === b.place;

/** `exempt` have `rollback: false`. `unrecorded` ran before any release had them, so only their own instances can bring them back. */
function planRevert(
  session: Session,
  failure: Failure,
): { moves: Move[]; exempt: Set<string>; unrecorded: Standing[] } {
  const { unverified, standings, inherited } = session;
  const revisions = [...[...failure.layout.values()].flat(), ...standings.flatMap(({ recorded }) => recorded ?? [])];
  const exempt = new Set(
    revisions.flatMap(({ service }) => (!service.rollback && unverified.has(service.name) ? service.name : [])),
  );
  const unrecorded = failure.before.filter(
    ({ name, recorded, observed }) => !recorded && observed && !inherited.has(name),
  );
  // An engine that restarts in a deploy also stops services that the deploy did not touch.
  const hasFallen = (standing: Standing): boolean =>
    !runs(standing) && failure.before.some((was) => isSame(was, standing) && was.recorded && runs(was));
  const isLeft = (standing: Standing): boolean =>
    !(unverified.has(standing.name) || hasFallen(standing)) ||
    exempt.has(standing.name) ||
    unrecorded.some((other) => isSame(other, standing));

  const goals = standings.flatMap((standing) =>
    standing.recorded && !isLeft(standing) ? { ...standing.recorded, place: standing.place } : [],
  );
  const keep = (standing: Standing): string | undefined => (isLeft(standing) ? 'left' : undefined);
  const moves = planMoves({ goals, standings, unverified, replay: true, keep });
  for (const move of moves) if (move.action === 'remove') move.reasons = ['not in the live release'];
  return { moves, exempt, unrecorded: unrecorded.filter(({ name }) => unverified.has(name) && !exempt.has(name)) };
}

async function reinstate(session: Session, { name, place: key, observed }: Standing): Promise<void> {
  const place = session.places.get(key);
  const work = session.work(place, name, session.lockSignal);
  await place.target.reinstate?.(name, observed?.instances[0]?.revision, work);
}

/** Makes a release of the services with `rollback: false` that became ready. */
async function keepAhead(session: Session, failure: Failure, exempt: ReadonlySet<string>): Promise<void> {
  const isAhead = ({ service }: Revision): boolean => exempt.has(service.name) && failure.ready.has(service.name);
  const ahead = [...failure.layout.values()].flat().filter(isAhead);
  if (ahead.length === 0) return;
  const layout = session.places.all.map(({ key, ledger }): [string, Revision[]] => [
    key,
    [
      ...(ledger.live?.revisions ?? []).filter((revision) => !isAhead(revision)),
      ...(failure.layout.get(key) ?? []).filter(isAhead),
    ],
  ]);
  await commit(session, {
    layout: new Map(layout),
    changes: ahead.map(({ service }) => `${service.name}: kept from a failed deploy (rollback: false)`),
  });
  await saveState(session);
}

function describeFailures(session: Session, failures: Convergence['failures']): string[] {
  const lines = failures.map(
    ({ service, error }) => `Could not revert "${service}": ${formatError(session.project.mask.error(error))}`,
  );
  const earlier = session.places.all[0]?.ledger.value.releases.at(-2);
  const further = earlier ? `; "pctl rollback ${earlier.number}" goes further back` : '';
  return [...lines, `The next deploy or rollback will try again${further}.`];
}

async function goBack(session: Session, failure: Failure, timeoutMs?: number): Promise<string[]> {
  await session.survey();
  const { standings, live } = session;
  const known = knownRevisions(session, failure.layout);
  const { moves, exempt, unrecorded } = planRevert(session, failure);
  const revisions = new Map(
    standings.flatMap(({ name, recorded }) => (recorded ? [[name, { ...recorded }] as const] : [])),
  );
  const stored = storedOf(session, moves, revisions);
  const lost = await lostData(session, stored);
  // What cannot be restored fails by itself, and the rest still goes back.
  await restore(session, stored, session.lockSignal).catch(() => undefined);
  const setUps = new SetUps(session, failure.settingUp ?? new Map());
  const convergence = new Convergence(session, {
    moves,
    revisions,
    findings: await checkMoves(session, moves).catch(() => new Map()),
    outcome: 'reverted',
    recorded: true,
    reverting: true,
    mayTouch: async (name) => !lost.has(name) && setUps.mayTouch(name, revisions.has(name)),
    timeoutMs,
  });
  await convergence.run();
  const cut = convergence.failures.find(({ error }) => hasCode(error, 'unreachable'));
  if (cut) throw cut.error;
  await allEnded(unrecorded.map((standing) => reinstate(session, standing)));
  const refused = [...lost].map(([service, message]) => ({ service, error: new PctlError('refused', message) }));
  const failures = [...refused, ...convergence.failures];
  if (failures.length > 0) {
    await recordFailure(session, failure.evidence, { touched: [...session.unverified] }).catch(() => undefined);
    return describeFailures(session, failures);
  }

  await keepAhead(session, failure, exempt);
  await recordFailure(session, failure.evidence, { touched: [...setUps.leftRunning], halted: true });
  await tidy(session, known);
  return [
    `${live ? `Reverted to release ${live.number}` : 'Reverted'}. A revert restores containers, not the data that they wrote.`,
    ...[...exempt].map((name) => `"${name}" was left as it is, since it has rollback: false.`),
    ...setUps.report(),
  ];
}

/** Brings back the live release for every service that the journal lists. Never throws: it returns its report. */
export async function revert(session: Session, failure: Failure, timeoutMs?: number): Promise<string[]> {
  session.emit({ type: 'reverting', release: session.live?.number });
  const evidence = failure.evidence ? describeEvidence(failure.evidence) : [];
  try {
    const report = await outlastAbsence(session, () => goBack(session, failure, timeoutMs));
    return [...report, ...evidence, ...(await lookAfterFailure(session))];
  } catch (error) {
    const report = [`Could not revert: ${quote(error)}`, 'The next deploy or rollback will repair the stack.'];
    return [...report, ...evidence, ...(hasCode(error, 'unreachable') ? [] : await lookAfterFailure(session))];
  }
}
