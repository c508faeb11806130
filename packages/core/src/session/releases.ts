import { PctlError } from '../base/errors';
import type { Attempt, Release } from '../release/ledger';
import type { Connections } from './connections';
import type { Using } from './session';
import type { Stored } from './stored-revisions';

/** A kept release by its number, or the last deploy that failed. */
export type ReleaseName = number | 'failed';

export function lastAttempt({ project, store }: Using<'project' | 'store'>): Attempt {
  const [attempt] = store.attempts;
  if (!attempt) throw new PctlError('invalid', `No failed deploy of stack "${project.name}" is on record`);
  return attempt;
}

export function noSuchRelease(what: string, kept: Release[]): PctlError {
  const numbers = kept.map(({ number }) => number).join(', ') || 'none';
  return new PctlError('invalid', `There is no ${what}; the kept ones are ${numbers}`);
}

export function releaseNumbered(kept: Release[], number: number): Release {
  const release = kept.find((each) => each.number === number);
  if (!release) throw noSuchRelease(`release ${number}`, kept);
  return release;
}

/** The revisions of a release or an attempt, from each target that is connected. */
export function revisionsIn(connections: Connections, id: string): Stored[] {
  return connections.all.flatMap((connection) => {
    const { releases, attempts = [] } = connection.ledger;
    const revisions = [...releases, ...attempts].find((each) => each.id === id)?.revisions ?? [];
    return revisions.map((revision) => ({ connection, revision }));
  });
}

export function findRevision(
  session: Using<'project' | 'connections' | 'store'>,
  name: ReleaseName,
  service: string,
): Stored {
  const { id } = name === 'failed' ? lastAttempt(session) : releaseNumbered(session.store.releases, name);
  const found = revisionsIn(session.connections, id).find(({ revision }) => revision.service.name === service);
  if (found) return found;
  const where = name === 'failed' ? 'The failed deploy' : `Release ${name}`;
  throw new PctlError('invalid', `${where} has no service "${service}"`);
}
