import { diagnosticError, PctlError } from '../base/errors';
import { assess } from '../checks/assess';
import { describePlan } from '../checks/describe-plan';
import { lockOwned } from '../checks/ownership';
import { refuse } from '../checks/refuse';
import type { Revision } from '../contract/revision';
import type { StackOptions } from '../load/options';
import type { Standing } from '../plan/goal';
import { planMoves } from '../plan/planner';
import { reasons } from '../plan/reasons';
import { refusals } from '../plan/refusals';
import type { Release } from '../release/ledger';
import { liveRevisions, standingsOf } from '../session/current';
import { noSuchRelease, releaseNumbered, revisionsIn } from '../session/releases';
import { type Session, type Using, withSession } from '../session/session';
import { obstaclesTo, refetch, type Stored, storedOf } from '../session/stored-revisions';
import { survey } from '../session/survey';
import { recover } from '../transaction/recover';
import type { DeployResult } from '../transaction/result';
import { type Change, Transaction } from '../transaction/transaction';

export interface RollbackOptions extends StackOptions {
  /** Default: the live release if a deploy did not finish, and otherwise the one before it. */
  release?: number;
  allowEmptyVolume?: boolean;
  timeoutMs?: number;
}

function choose({ project, store }: Using<'project' | 'store'>, number: number | undefined): Release {
  const { releases, live } = store;
  if (!live) throw new PctlError('invalid', `Stack "${project.name}" has no release to roll back to`);
  if (number !== undefined) return releaseNumbered(releases, number);
  if (store.unverified.size > 0) return live;
  // A second rollback goes further back, not to the release that the first one undid.
  const earlier = releases.find((release) => release.number < (live.restores ?? live.number));
  if (!earlier) throw noSuchRelease('earlier release', releases);
  return earlier;
}

/** The release's revisions, from each of its targets. */
async function gather(session: Session, { id, number, targets }: Release): Promise<Stored[]> {
  const { connections } = session;
  const isWhole = (): boolean =>
    new Set(revisionsIn(connections, id).map(({ connection }) => connection)).size >= targets.length;
  if (!isWhole()) {
    await connections.reach(targets);
    await lockOwned(session, 'rollback');
  }
  if (!isWhole()) throw diagnosticError(refusals.releaseIncomplete({ release: number }));
  return revisionsIn(connections, id);
}

/** A release that does not say whether its `restart: "no"` was written is taken to mean what the live one does. */
function withDefaults({ connection, revision }: Stored, standings: Standing[]): Revision {
  const { service } = revision;
  if (service.restart !== 'no' || service.job || service.defaultRestart !== undefined) return { ...revision };
  const live = standings.find(({ name, place }) => name === service.name && place === connection.key)?.recorded;
  return { ...revision, service: { ...service, defaultRestart: live?.service.defaultRestart } };
}

async function prepare(session: Session, release: Release, options: RollbackOptions): Promise<Change> {
  const { project, connections, reporter, store } = session;
  const stored = await gather(session, release);
  const standings = standingsOf(connections);
  const exempt = liveRevisions(standings.filter(({ recorded }) => recorded?.service.rollback === false));
  for (const name of exempt.keys()) reporter.warn(`Service "${name}" is left as it is, since it has rollback: false`);
  const returning = stored
    .filter(({ revision }) => !exempt.has(revision.service.name))
    .map((each) => ({ place: each.connection.key, revision: withDefaults(each, standings) }));
  const revisions = new Map([
    ...exempt,
    ...returning.map(({ revision }) => [revision.service.name, revision] as const),
  ]);
  const moves = planMoves({
    goals: returning.map(({ place, revision }) => ({ ...revision, place })),
    standings,
    unverified: store.unverified,
    replay: true,
    keep: ({ name }) => (exempt.has(name) ? reasons.noRollback() : undefined),
    removal: reasons.notInRelease({ release: release.number }),
    labelOf: (key) => connections.get(key).label,
  });

  const needed = storedOf(connections, moves, revisions);
  refuse(await obstaclesTo(project, needed));
  await refetch(session, needed);
  const assessment = await assess(session, moves, { allowEmptyVolume: options.allowEmptyVolume });
  reporter.emit({ type: 'plan', plan: describePlan(session, assessment) });
  refuse(assessment.refusals);
  const restores = release.restores ?? release.number;
  const metadata = store.metadataOf(release);
  return { ...assessment, revisions, restores, metadata, recorded: true, timeoutMs: options.timeoutMs };
}

/** Brings back a kept release as a new one: images, settings and mounted configuration. It builds nothing and runs no job. */
export function rollback(options: RollbackOptions = {}): Promise<DeployResult> {
  return withSession(options, undefined, async (session) => {
    await survey(session);
    // A release that does not exist is refused before any wait for the lock.
    choose(session, options.release);
    await lockOwned(session, 'rollback');

    const transaction = new Transaction(session, await prepare(session, choose(session, options.release), options));
    try {
      await transaction.begin();
      await transaction.rollOut();
      await transaction.verify();
      await transaction.commit();
    } catch (error) {
      throw await recover(session, error, transaction, { timeoutMs: options.timeoutMs });
    }
    await transaction.cleanUp();
    return transaction.conclude();
  });
}
