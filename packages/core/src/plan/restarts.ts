import { hostsOf } from '../stack/model';
import { runs } from './drift';
import type { Move } from './planner';

/** A restart would put the live release in the place of what a failed deploy left. */
function runsLiveRelease({ standing }: Move): boolean {
  const instances = standing?.observed?.instances ?? [];
  return runs(standing) && instances.every(({ revision }) => revision === standing?.recorded?.id);
}

/**
 * The moves that restart these services, and those that share their namespaces, in dependency order. `ready` have been
 * brought up by this run. Pure.
 */
export function restartsOf(moves: Move[], names: ReadonlySet<string>, ready: ReadonlySet<string>): Move[] {
  const restarts: Move[] = [];
  for (const move of moves) {
    if (!move.goal || move.goal.service.job || !(ready.has(move.name) || runsLiveRelease(move))) continue;
    const follows = hostsOf(move.goal.service).some((host) => restarts.some(({ name }) => name === host));
    if (names.has(move.name) || follows) restarts.push({ ...move, action: 'restart', force: false, verifyOnly: false });
  }
  return restarts;
}
