import { PctlError } from '../base/errors';
import { assess, planOf } from '../checks/assess';
import { lockOwned, refuse } from '../checks/ownership';
import type { Revision } from '../contract/revision';
import type { StackOptions } from '../load/options';
import type { Goal, Standing } from '../plan/goal';
import { planMoves } from '../plan/planner';
import type { Release } from '../release/ledger';
import { releasesOf } from '../session/releases';
import { type Session, withSession } from '../session/session';
import { obstaclesTo, restore, storedOf } from '../session/stored-revisions';
import { conclude, type DeployResult } from '../transaction/result';
import { transact } from '../transaction/transaction';

export interface RollbackOptions extends StackOptions {
  /** Default: the live release if a deploy did not finish, and otherwise the one before it. */
  release?: number;
  allowEmptyVolume?: boolean;
  timeoutMs?: number;
}

function choose(session: Session, number: number | undefined): Release {
  const releases = releasesOf(session);
  const [live] = releases;
  if (!live) throw new PctlError('invalid', `Stack "${session.project.name}" has no release to roll back to`);
  // A second rollback goes further back, not to the release that the first one undid.
  const earlier = releases.find((release) => release.number < (live.restores ?? live.number));
  const chosen =
    number === undefined
      ? session.unverified.size > 0
        ? live
        : earlier
      : releases.find((release) => release.number === number);
  if (chosen) return chosen;
  const kept = releases.map((release) => release.number).join(', ');
  throw new PctlError(
    'invalid',
    `${number === undefined ? 'There is no earlier release' : `There is no release ${number}`}; the kept ones are ${kept}`,
  );
}

/** The release's revisions, from each of its targets. */
async function gather(session: Session, release: Release): Promise<(Goal & Revision)[]> {
  const found = (): (Goal & Revision)[] =>
    session.places.all.flatMap(({ key, ledger }) =>
      (ledger.value.releases.find(({ id }) => id === release.id)?.revisions ?? []).map((revision) => ({
        ...revision,
        place: key,
      })),
    );
  const isWhole = (): boolean => new Set(found().map(({ place }) => place)).size >= release.targets.length;
  if (isWhole()) return found();
  await session.reach(release.targets);
  await lockOwned(session, 'rollback');
  if (isWhole()) return found();
  throw new PctlError('refused', `A target of release ${release.number} no longer has it`);
}

/** A release that does not say whether its `restart: "no"` was written is taken to mean what the live one does. */
function keepDefaults(goal: Goal & Revision, standings: Standing[]): Goal & Revision {
  const { service } = goal;
  const live = standings.find(({ name, place }) => name === service.name && place === goal.place)?.recorded?.service;
  if (service.restart !== 'no' || service.job || service.defaultRestart !== undefined) return goal;
  return { ...goal, service: { ...service, defaultRestart: live?.defaultRestart } };
}

/** Brings back a kept release as a new one: images, settings and mounted configuration. It builds nothing and runs no job. */
export function rollback(options: RollbackOptions = {}): Promise<DeployResult> {
  return withSession(options, undefined, async (session) => {
    await session.survey();
    choose(session, options.release);
    await lockOwned(session, 'rollback');
    const release = choose(session, options.release);
    const stored = await gather(session, release);

    const { standings, unverified } = session;
    const exempt = new Set(
      standings.flatMap(({ name, recorded }) => (recorded?.service.rollback === false ? name : [])),
    );
    for (const name of exempt) session.warn(`Service "${name}" is left as it is, since it has rollback: false`);
    const goals = stored
      .filter(({ service }) => !exempt.has(service.name))
      .map((goal) => keepDefaults(goal, standings));
    const keep = ({ name }: { name: string }): string | undefined => (exempt.has(name) ? 'rollback: false' : undefined);
    const moves = planMoves({
      goals,
      standings,
      unverified,
      keep,
      replay: true,
      labelOf: (key) => session.places.get(key).label,
    });
    for (const move of moves) if (move.action === 'remove') move.reasons = [`not in release ${release.number}`];

    const revisions = new Map(
      standings.flatMap(({ name, recorded }) => (recorded && exempt.has(name) ? [[name, recorded] as const] : [])),
    );
    for (const { place: _place, ...revision } of goals) revisions.set(revision.service.name, revision);
    const needed = storedOf(session, moves, revisions);
    refuse(await obstaclesTo(session, needed));
    await restore(session, needed);

    const assessment = await assess(session, moves, options);
    session.emit({ type: 'plan', plan: planOf(session, assessment) });
    refuse(assessment.refusals);
    const restores = release.restores ?? release.number;
    await transact(session, {
      ...assessment,
      revisions,
      restores,
      outcome: 'deployed',
      recorded: true,
      timeoutMs: options.timeoutMs,
    });
    return conclude(session, assessment, true);
  });
}
