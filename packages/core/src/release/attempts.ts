import type { LogLine } from '../contract/attach';
import type { RecordStore } from '../contract/records';
import type { Attempt, Release } from './ledger';
import { MAX_RECORD_LENGTH, pack, unpack } from './packing';

const KEPT_ATTEMPTS = 5;
const LOGS_KEY = 'failed-logs';

/** The attempts that are worth keeping beside these releases. Only the last keeps its revisions, and so its images. */
export function keptAttempts(attempts: Attempt[] = [], releases: Release[]): Attempt[] | undefined {
  const oldest = releases[0]?.number ?? 0;
  const kept = attempts.filter(({ after }) => after >= oldest - 1).slice(-KEPT_ATTEMPTS);
  if (kept.length === 0) return undefined;
  return kept.map((attempt) => (attempt === kept.at(-1) ? attempt : { ...attempt, revisions: undefined }));
}

/** Keeps what an attempt's instances wrote, in place of the attempt's before it. If that is too much, the end of it. */
export async function writeAttemptLogs(records: RecordStore, id: string, lines: LogLine[]): Promise<void> {
  const text = pack({ id, lines });
  if (text.length > MAX_RECORD_LENGTH) return writeAttemptLogs(records, id, lines.slice(Math.ceil(lines.length / 2)));
  await records.write(LOGS_KEY, text, (await records.read(LOGS_KEY))?.version);
}

export async function readAttemptLogs(records: RecordStore, id: string): Promise<LogLine[]> {
  const record = await records.read(LOGS_KEY);
  const stored = record && (unpack(record.value) as { id: string; lines: LogLine[] });
  return stored?.id === id ? stored.lines : [];
}

export async function removeAttemptLogs(records: RecordStore): Promise<void> {
  const record = await records.read(LOGS_KEY);
  if (record) await records.remove(LOGS_KEY, record.version);
}
