// Records beside the ledger that only explain. No run needs them to do the right thing.
import type { LogLine } from '../contract/attach';
import type { RecordStore } from '../contract/records';
import type { Revision } from '../contract/revision';
import { type Manifest, type Outline, outlineOf } from '../inputs/manifest';
import { MAX_RECORD_LENGTH, pack, unpack } from './packing';

/** The live release's lists of files, by digest, so that a plan can name the one that changed. */
export const OUTLINES = 'files';
/** What the instances of the last failed attempt wrote. */
export const FAILED_LOGS = 'failed-logs';

export async function readOutlines(records: RecordStore): Promise<Record<string, Outline>> {
  const record = await records.read(OUTLINES);
  return record ? (unpack(record.value) as Record<string, Outline>) : {};
}

export function digestsOf(revisions: Revision[]): Set<string> {
  const ofFiles = revisions.flatMap(({ contents }) => Object.values(contents).map(({ digest }) => digest));
  return new Set([...ofFiles, ...revisions.flatMap(({ buildDigest }) => buildDigest ?? [])]);
}

/** The record's next text. Undefined if it would hold nothing new, or be too large. */
export function packOutlines(
  stored: string | undefined,
  digests: ReadonlySet<string>,
  manifests: ReadonlyMap<string, Manifest>,
): string | undefined {
  const old = stored ? (unpack(stored) as Record<string, Outline>) : {};
  const added = [...manifests].filter(([digest]) => digests.has(digest) && !old[digest]);
  if (added.length === 0) return undefined;
  const kept = Object.entries(old).filter(([digest]) => digests.has(digest));
  const text = pack(Object.fromEntries([...kept, ...added.map(([digest, manifest]) => [digest, outlineOf(manifest)])]));
  return text.length <= MAX_RECORD_LENGTH ? text : undefined;
}

/** If the lines are too many for a record, the last of them. */
export function packFailedLogs(id: string, lines: LogLine[]): string {
  const text = pack({ id, lines });
  return text.length <= MAX_RECORD_LENGTH ? text : packFailedLogs(id, lines.slice(Math.ceil(lines.length / 2)));
}

export async function readFailedLogs(records: RecordStore, attempt: string): Promise<LogLine[]> {
  const record = await records.read(FAILED_LOGS);
  const stored = record && (unpack(record.value) as { id: string; lines: LogLine[] });
  return stored?.id === attempt ? stored.lines : [];
}
