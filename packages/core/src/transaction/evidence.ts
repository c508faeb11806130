import { randomUUID } from 'node:crypto';
import { allEnded, unlessAborted } from '../base/concurrency';
import type { LogLine } from '../contract/attach';
import type { Move } from '../plan/planner';
import { keptAttempts, writeAttemptLogs } from '../release/attempts';
import type { Attempt, Journal } from '../release/ledger';
import type { Place } from '../session/connections';
import { readInOrder } from '../session/merge-logs';
import type { Session } from '../session/session';
import type { Convergence } from './convergence';
import { changesOf, type Layout } from './layout';

const KEPT_LINES = 1000;
/** The site may be down meanwhile. */
const READING_MS = 5000;

/** What a failed attempt leaves for whoever has to find out why. */
export interface Evidence {
  /** The id of the attempt. */
  id: string;
  error: string;
  /** The jobs that began, and whether each came to its end. */
  ran: Map<string, boolean>;
  logs: Map<Place, LogLine[]>;
}

export async function newAttempt(session: Session, moves: Move[]): Promise<Attempt> {
  const { by, commit } = await session.provenance();
  const after = session.live?.number ?? 0;
  return { id: randomUUID(), after, at: new Date().toISOString(), by, commit, changes: changesOf(moves) };
}

/** Comes before the revert, which takes the instances away. Never throws. */
export async function gatherEvidence(
  session: Session,
  { id, layout, convergence }: { id: string; layout: Layout; convergence: Convergence },
  error: unknown,
): Promise<Evidence> {
  const { started, ready } = convergence;
  const ran = new Map<string, boolean>();
  const logs = new Map<Place, LogLine[]>();
  await Promise.allSettled(
    session.places.all.map(async (place) => {
      const revisions = (layout.get(place.key) ?? []).filter(({ service }) => started.has(service.name));
      for (const { service, finished } of revisions) {
        if (service.job || finished) ran.set(service.name, ready.has(service.name));
      }
      if (revisions.length === 0) return;
      const lines: LogLine[] = [];
      logs.set(place, lines);
      const signal = AbortSignal.timeout(READING_MS);
      const request = {
        services: revisions.map(({ service }) => service.name),
        revisions: revisions.map((revision) => revision.id),
        follow: false,
        tail: KEPT_LINES,
        signal,
      };
      const reading = readInOrder([async (output) => place.target.attach?.logs?.({ ...request, ...output })], (line) =>
        lines.push(line),
      );
      await unlessAborted(reading, signal);
    }),
  );
  return { id, error: session.project.mask.error(error).message.split('\n')[0] ?? '', ran, logs };
}

/** Closes the attempt in each ledger. `left` is what stays in the journal, which is cleared if that is nothing. */
export async function recordFailure(
  session: Session,
  evidence: Evidence | undefined,
  left: Pick<Journal, 'touched' | 'halted'>,
): Promise<void> {
  session.assertLocked();
  await allEnded(
    session.places.all.map(async (place) => {
      const { value } = place.ledger;
      const attempts = value.attempts?.map((attempt) =>
        attempt.id === evidence?.id ? { ...attempt, error: evidence.error, ran: [...evidence.ran.keys()] } : attempt,
      );
      const journal = value.journal && left.touched.length > 0 ? { ...value.journal, ...left } : undefined;
      await place.ledger.write({ ...value, attempts: keptAttempts(attempts, value.releases), journal });
      const lines = evidence?.logs.get(place);
      if (evidence && lines) await writeAttemptLogs(place.target.records, evidence.id, lines).catch(() => undefined);
    }),
  );
}

export function describeEvidence({ ran, logs }: Evidence): string[] {
  const jobs = [...ran].map(([name, ended]) => `${name} ran${ended ? '' : ' in part'} and was not undone.`);
  if (![...logs.values()].some((lines) => lines.length > 0)) return jobs;
  return [...jobs, '"pctl logs --release failed" shows what this attempt wrote.'];
}
