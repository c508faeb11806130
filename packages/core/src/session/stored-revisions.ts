import { allEnded } from '../base/concurrency';
import { uncoded } from '../base/diagnostics';
import type { Problem } from '../base/errors';
import type { Revision } from '../contract/revision';
import type { Move } from '../plan/planner';
import { isChange } from '../plan/steps';
import type { Place } from './connections';
import type { Session } from './session';

export interface Stored {
  place: Place;
  revision: Revision;
}

/** The stored revisions that these moves will run. */
export function storedOf(session: Session, moves: Move[], revisions: ReadonlyMap<string, Revision>): Stored[] {
  return moves.flatMap((move) => {
    const revision = move.goal && isChange(move) && !move.skipRun ? revisions.get(move.name) : undefined;
    return revision ? { place: session.places.get(move.place), revision } : [];
  });
}

/** A release stores no login, so the registry's comes from the file, if that can be read and still names the registry. */
function withLogin({ project }: Session, revision: Revision): Revision {
  const registries = project.placed.flatMap(({ service }) => service.registry ?? []);
  const registry = registries.find(({ url, password }) => password && url === revision.service.registry?.url);
  return registry ? { ...revision, service: { ...revision.service, registry } } : revision;
}

/** Why stored revisions cannot run again. */
export async function obstaclesTo(session: Session, stored: Stored[]): Promise<Problem[]> {
  const found = stored.map(async ({ place, revision }) => {
    const message = await place.target.revisions?.obstacleTo(withLogin(session, revision));
    return message ? { path: `services.${revision.service.name}`, ...uncoded(message) } : [];
  });
  return (await allEnded<Problem | Problem[]>(found)).flat();
}

/** Brings back what a prune has taken of stored revisions. It touches nothing that runs. */
export async function restore(session: Session, stored: Stored[], signal = session.signal): Promise<void> {
  await allEnded(
    stored.map(async ({ place, revision }) =>
      place.target.revisions?.refetch(withLogin(session, revision), session.work(place, revision.service.name, signal)),
    ),
  );
}
