import { PctlError } from '../base/errors';
import { distinctBy } from '../base/json';
import type { Attempt, Release } from '../release/ledger';
import type { Session } from './session';
import type { Stored } from './stored-revisions';

/** A kept release by its number, or the last deploy that failed. */
export type ReleaseName = number | 'failed';

/** Newest first. */
export function releasesOf(session: Session): Release[] {
  const all = session.places.all.flatMap(({ ledger }) => ledger.value.releases);
  return distinctBy(all, ({ id }) => id).sort((a, b) => b.number - a.number);
}

/** Newest first. */
export function attemptsOf(session: Session): Attempt[] {
  const all = session.places.all.flatMap(({ ledger }) => ledger.value.attempts ?? []);
  return distinctBy(all, ({ id }) => id)
    .reverse()
    .sort((a, b) => b.after - a.after);
}

export function lastAttempt(session: Session): Attempt {
  const [attempt] = attemptsOf(session);
  if (!attempt) throw new PctlError('invalid', `No failed deploy of stack "${session.project.name}" is on record`);
  return attempt;
}

/** The revisions of a release or an attempt, from each target that is connected. */
export function revisionsIn(session: Session, id: string): Stored[] {
  return session.places.all.flatMap((place) => {
    const { releases, attempts = [] } = place.ledger.value;
    const revisions = [...releases, ...attempts].find((each) => each.id === id)?.revisions ?? [];
    return revisions.map((revision) => ({ place, revision }));
  });
}

export function findRevision(session: Session, name: ReleaseName, service: string): Stored {
  const releases = releasesOf(session);
  const release = name === 'failed' ? lastAttempt(session) : releases.find(({ number }) => number === name);
  if (!release) {
    const kept = releases.map(({ number }) => number).join(', ') || 'none';
    throw new PctlError('invalid', `There is no release ${name}; the kept ones are ${kept}`);
  }
  const found = revisionsIn(session, release.id).find(({ revision }) => revision.service.name === service);
  if (found) return found;
  throw new PctlError(
    'invalid',
    `${name === 'failed' ? 'The failed deploy' : `Release ${name}`} has no service "${service}"`,
  );
}
