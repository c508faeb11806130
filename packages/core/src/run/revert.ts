import { allEnded } from '../concurrency';
import type { Revision } from '../contract/revision';
import { formatError } from '../errors';
import type { Standing } from '../plan/goal';
import { planMoves } from '../plan/planner';
import { quote } from '../quote';
import { checkMoves } from './assess';
import { commit, knownRevisions, type Layout, tidy } from './commit';
import { Convergence } from './converge';
import { saveState } from './save-state';
import type { Session } from './session';

export interface Attempt {
  /** The targets as they were before it. */
  before: Standing[];
  /** What it was going to commit. */
  layout: Layout;
  /** The services that became ready on their new revision. */
  ready: ReadonlySet<string>;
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

async function goBack(session: Session, attempt: Attempt, timeoutMs?: number): Promise<string[]> {
  await session.survey();
  const { unverified, standings, live } = session;
  const attempted = [...attempt.layout.values()].flat();
  const exempt = new Set(
    [...attempted, ...standings.flatMap(({ recorded }) => recorded ?? [])].flatMap(({ service }) =>
      !service.rollback && unverified.has(service.name) ? service.name : [],
    ),
  );
  // These ran before any release recorded them, so only their own instances can bring them back.
  const unrecorded = attempt.before.filter(
    ({ name, recorded, observed }) => !recorded && observed && !session.inherited.has(name),
  );
  const isLeft = ({ name, place }: Standing): boolean =>
    !unverified.has(name) ||
    exempt.has(name) ||
    unrecorded.some((other) => other.name === name && other.place === place);

  const goals = standings.flatMap((standing) =>
    standing.recorded && !isLeft(standing) ? { ...standing.recorded, place: standing.place } : [],
  );
  const moves = planMoves({
    goals,
    standings,
    unverified,
    replay: true,
    keep: (standing) => (isLeft(standing) ? 'left' : undefined),
  });
  for (const move of moves) if (move.action === 'remove') move.reasons = ['reverted'];
  const revisions = new Map(
    standings.flatMap(({ name, recorded }) => (recorded ? [[name, { ...recorded }] as const] : [])),
  );
  const findings = await checkMoves(session, moves).catch(() => new Map());
  const convergence = new Convergence(session, {
    moves,
    revisions,
    findings,
    outcome: 'reverted',
    recorded: true,
    reverting: true,
    timeoutMs,
  });
  await convergence.run();
  await allEnded(
    unrecorded
      .filter(({ name }) => unverified.has(name) && !exempt.has(name))
      .map(async ({ name, place: key, observed }) => {
        const place = session.places.get(key);
        await place.target.reinstate?.(
          name,
          observed?.instances[0]?.revision,
          session.work(place, name, session.lockSignal),
        );
      }),
  );
  if (convergence.failures.length > 0) {
    const failures = convergence.failures.map(
      ({ service, error }) => `Could not revert "${service}": ${formatError(session.project.mask.error(error))}`,
    );
    const earlier = session.places.all[0]?.ledger.value.releases.at(-2);
    const further = earlier ? `; "pctl rollback ${earlier.number}" goes further back` : '';
    return [...failures, `The next deploy or rollback will try again${further}.`];
  }

  const known = knownRevisions(session, attempt.layout);
  const advanced = (revision: Revision): boolean =>
    exempt.has(revision.service.name) && attempt.ready.has(revision.service.name);
  const ahead = attempted.filter(advanced).map(({ service }) => service.name);
  if (ahead.length > 0) {
    const layout = session.places.all.map(({ key, ledger }): [string, Revision[]] => [
      key,
      [
        ...(ledger.live?.revisions ?? []).filter((revision) => !advanced(revision)),
        ...(attempt.layout.get(key) ?? []).filter(advanced),
      ],
    ]);
    await commit(session, {
      layout: new Map(layout),
      changes: ahead.map((name) => `${name}: kept from a failed deploy (rollback: false)`),
    });
    await saveState(session);
  } else {
    session.assertLocked();
    await allEnded(session.places.all.map(({ ledger }) => ledger.write({ ...ledger.value, journal: undefined })));
  }
  await tidy(session, known);
  return [
    `${live ? `Reverted to release ${live.number}` : 'Reverted'}. A revert restores containers, not the data that they wrote.`,
    ...[...exempt].map((name) => `"${name}" was left as it is, since it has rollback: false.`),
  ];
}

/** Brings back the live release for every service that the journal lists. Never throws: it returns its report. */
export async function revert(session: Session, attempt: Attempt, timeoutMs?: number): Promise<string[]> {
  session.emit({ type: 'reverting', release: session.live?.number });
  const report = await goBack(session, attempt, timeoutMs).catch((error: unknown) => [
    `Could not revert: ${quote(error)}`,
    'The next deploy or rollback will repair the stack.',
  ]);
  return [...report, ...(await lookAfterFailure(session))];
}
