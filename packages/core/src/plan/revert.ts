import type { Revision } from '../contract/revision';
import { runs } from './drift';
import type { Standing } from './goal';
import { type Move, planMoves } from './planner';
import { reasons } from './reasons';

export interface RevertInput {
  /** The targets before the attempt that failed, and now. */
  before: Standing[];
  standings: Standing[];
  /** What it was going to commit. */
  attempted: Revision[];
  /** The services in the journal, and those of them that earlier runs put there. */
  unverified: ReadonlySet<string>;
  inherited: ReadonlySet<string>;
}

export interface RevertPlan {
  moves: Move[];
  /** They have `rollback: false`. */
  exempt: ReadonlySet<string>;
  /** They ran before any release had them, so only their own instances can bring them back. */
  unreleased: Standing[];
}

const isSame = (a: Standing, b: Standing): boolean => a.name === b.name && a.place === b.place;

/** The way back to the live release, for every service that the journal lists. */
export function planRevert({ before, standings, attempted, unverified, inherited }: RevertInput): RevertPlan {
  const services = [...attempted, ...standings.flatMap(({ recorded }) => recorded ?? [])].map(({ service }) => service);
  const exempt = new Set(
    services.filter(({ name, rollback }) => !rollback && unverified.has(name)).map(({ name }) => name),
  );
  const unreleased = before.filter(({ name, recorded, observed }) => !recorded && observed && !inherited.has(name));
  // An engine that restarts in a deploy also stops services that the deploy did not touch.
  const hasFallen = (standing: Standing): boolean =>
    !runs(standing) && before.some((was) => isSame(was, standing) && was.recorded && runs(was));
  const goesBack = (standing: Standing): boolean =>
    (unverified.has(standing.name) || hasFallen(standing)) &&
    !exempt.has(standing.name) &&
    !unreleased.some((other) => isSame(other, standing));

  const moves = planMoves({
    goals: standings.filter(goesBack).flatMap(({ recorded, place }) => (recorded ? { ...recorded, place } : [])),
    standings,
    unverified,
    replay: true,
    keep: (standing) => (goesBack(standing) ? undefined : reasons.notNamed()),
    removal: reasons.notInRelease({}),
  });
  return { moves, exempt, unreleased: unreleased.filter(({ name }) => unverified.has(name) && !exempt.has(name)) };
}
