import { allEnded } from '../base/concurrency';
import type { Refusal } from '../base/errors';
import type { Revision } from '../contract/revision';
import type { Project } from '../load/project';
import type { Move } from '../plan/planner';
import { isChange } from '../plan/steps';
import type { Connection, Connections } from './connections';
import type { Using } from './session';

export interface Stored {
  connection: Connection;
  revision: Revision;
}

/** The stored revisions that these moves will run. */
export function storedOf(connections: Connections, moves: Move[], revisions: ReadonlyMap<string, Revision>): Stored[] {
  return moves.flatMap((move) => {
    const revision = move.goal && isChange(move) && !move.skipRun ? revisions.get(move.name) : undefined;
    return revision ? { connection: connections.get(move.place), revision } : [];
  });
}

/** A release stores no login, so the registry's comes from the file, if that can be read and still names the registry. */
function withLogin({ placed }: Project, revision: Revision): Revision {
  const registries = placed.flatMap(({ service }) => service.registry ?? []);
  const registry = registries.find(({ url, password }) => password && url === revision.service.registry?.url);
  return registry ? { ...revision, service: { ...revision.service, registry } } : revision;
}

/** Why stored revisions cannot run again. */
export async function obstaclesTo(project: Project, stored: Stored[]): Promise<Refusal[]> {
  const found = stored.map(async ({ connection, revision }) => {
    const obstacle = await connection.target.revisions?.obstacleTo(withLogin(project, revision));
    return obstacle ? [{ path: `services.${revision.service.name}`, ...obstacle }] : [];
  });
  return (await allEnded(found)).flat();
}

/** Brings back what a prune has taken of stored revisions. It touches nothing that runs. */
export async function refetch(
  { project, reporter, signal }: Using<'project' | 'reporter' | 'signal'>,
  stored: Stored[],
): Promise<void> {
  const fetches = stored.map(async ({ connection, revision }) => {
    const work = reporter.work(connection, revision.service.name, signal);
    await connection.target.revisions?.refetch(withLogin(project, revision), work);
  });
  await allEnded(fetches);
}
