import { randomUUID } from 'node:crypto';
import { allEnded } from '../base/concurrency';
import { own } from '../base/json';
import type { DataMount, Revision } from '../contract/revision';
import { quote } from '../masking/quote';
import { filledAfter } from '../plan/lost-values';
import type { Move } from '../plan/planner';
import { isChange } from '../plan/steps';
import { keptAttempts } from '../release/attempts';
import { type Attempt, KEPT_RELEASES, type Ledger, type Release } from '../release/ledger';
import { type Place, refOf } from '../session/connections';
import { heldOn } from '../session/current';
import { outlastAbsence } from '../session/outages';
import type { Session } from '../session/session';

/** By place key. */
export type Layout = ReadonlyMap<string, Revision[]>;

export interface Commit {
  layout: Layout;
  /** Empty: nothing that runs changed, so the live release is brought up to date in place. */
  changes: string[];
  variables?: string[];
  restores?: number;
  /** The id of the attempt that has succeeded. */
  attempt?: string;
}

export function layoutOf(moves: Move[], revisions: ReadonlyMap<string, Revision>): Layout {
  const layout = new Map<string, Revision[]>();
  for (const { name, place, goal, action, standing } of moves) {
    // A kept service that was removed by hand is forgotten.
    if (!goal || (action === 'keep' && !standing?.observed && !goal.service.job && goal.service.replicas.max > 0))
      continue;
    const revision = action === 'keep' ? standing?.recorded : revisions.get(name);
    if (!layout.has(place)) layout.set(place, []);
    if (revision) layout.get(place)?.push(revision);
  }
  return layout;
}

export function changesOf(moves: Move[]): string[] {
  return moves.filter(isChange).map(({ name, action, reasons }) => `${name}: ${action} (${reasons.join(', ')})`);
}

/** The volumes of replicas that were scaled away stay theirs, for when they return. */
function heldAfter(before: DataMount[], { data, service }: Revision): DataMount[] {
  // With no instance, no store is made.
  if (service.replicas.max === 0) return before;
  const isSpare = (old: DataMount): boolean =>
    data.some(({ path, replica }) => replica && path === old.path) &&
    !data.some(({ path, replica }) => path === old.path && replica === old.replica);
  return [...data, ...before.filter((old) => old.replica && isSpare(old))];
}

export interface JournalEntry {
  touched: string[];
  attempt: Attempt;
  layout: Layout;
}

export async function writeJournal(session: Session, { touched, attempt, layout }: JournalEntry): Promise<void> {
  session.assertLocked();
  const journal = {
    touched: [...new Set([...session.unverified, ...touched])],
    targets: session.places.all.map(refOf),
  };
  // `held` is saved now, since the instances that show it are about to go.
  await allEnded(
    session.places.all.map((place) => {
      const { value } = place.ledger;
      const earlier = keptAttempts(value.attempts, value.releases) ?? [];
      const attempts = [...earlier, { ...attempt, revisions: layout.get(place.key) }];
      const stopped = value.stopped?.filter((name) => !touched.includes(name));
      return place.ledger.write({ ...value, held: heldOn(place), journal, attempts, stopped });
    }),
  );
}

/** Writes the release to every target. The first target's write is the commit point; the others promise first. */
export async function commit(session: Session, request: Commit): Promise<number> {
  const { layout, changes, variables, restores, attempt } = request;
  const { origin, by, commit: gitCommit } = await session.provenance();
  const { live, places, project } = session;
  const amended = changes.length === 0 ? live : undefined;
  const shared = {
    ...(amended ?? {
      id: randomUUID(),
      number: (live?.number ?? 0) + 1,
      at: new Date().toISOString(),
      by,
      commit: gitCommit,
      restores,
      changes,
    }),
    targets: places.all.filter(({ key }) => layout.get(key)?.length).map(refOf),
  };
  const ledgerOf = ({ key, ledger: { value } }: Place): Ledger => {
    const release: Release = { ...shared, revisions: layout.get(key) ?? [] };
    const held = release.revisions.map((revision) => [
      revision.service.name,
      heldAfter(own(value.held, revision.service.name) ?? [], revision),
    ]);
    const releases = [...value.releases.filter(({ id }) => id !== release.id), release].slice(-KEPT_RELEASES);
    const failed = value.attempts?.filter(({ id }) => id !== attempt);
    return {
      ...value,
      releases,
      attempts: keptAttempts(failed, releases),
      held: { ...value.held, ...Object.fromEntries(held) },
      variables: variables ?? value.variables,
      blank: variables && (changes.length > 0 || !value.blank) ? (project.source.blank ?? []) : value.blank,
      filled: variables ? filledAfter(value.filled, project.source, changes.length > 0) : value.filled,
      origin: project.source.fileless
        ? value.origin
        : {
            ...origin,
            roots: origin.roots ?? (origin.path === value.origin?.path ? value.origin?.roots : undefined),
          },
      environment: project.source.fileless ? value.environment : project.options.environment,
      journal: undefined,
    };
  };

  const [home, ...others] = places.all;
  const next = new Map(places.all.map((place) => [place, ledgerOf(place)]));
  session.assertLocked();
  await allEnded(
    others.map(async (place) => {
      const { value } = place.ledger;
      if (value.journal && !amended)
        await place.ledger.write({ ...value, journal: { ...value.journal, promised: next.get(place) } });
    }),
  );
  await home?.ledger.write(next.get(home) as Ledger).catch(async (error: unknown) => {
    // The write may have arrived, and only its reply been lost.
    await outlastAbsence(session, () => home.ledger.read());
    if (amended || home.ledger.live?.id !== shared.id) throw error;
  });
  await Promise.all(
    others.map((place) =>
      place.ledger.write(next.get(place) as Ledger).catch((error: unknown) => {
        place.ledger.value = next.get(place) as Ledger;
        session.warn(`Could not finish the record on ${place.label}; the next deploy will: ${quote(error)}`);
      }),
    ),
  );
  return shared.number;
}

/** Has each target delete what no kept release needs. `known` is what it had, or was prepared for, before the commit. */
export async function tidy(session: Session, known: Layout): Promise<void> {
  const keyOf = ({ id, image }: Revision): string => `${id} ${image.ref}`;
  await Promise.all(
    session.places.all.map(async (place) => {
      const kept = place.ledger.revisions;
      const keys = new Set(kept.map(keyOf));
      const dropped = (known.get(place.key) ?? []).filter((revision) => !keys.has(keyOf(revision)));
      try {
        session.assertLocked();
        await place.target.cleanUp?.({ current: place.ledger.live?.revisions ?? [], kept, dropped });
      } catch (error) {
        session.warn(`Could not clean up on ${place.label}; the next deploy will: ${quote(error)}`);
      }
    }),
  );
}

export function knownRevisions(session: Session, more?: Layout): Layout {
  return new Map(
    session.places.all.map((place) => [place.key, [...place.ledger.revisions, ...(more?.get(place.key) ?? [])]]),
  );
}
