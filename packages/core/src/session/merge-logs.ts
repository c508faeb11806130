import { once } from 'node:events';
import { allEnded } from '../base/concurrency';
import type { LogLine, LogsRequest } from '../contract/attach';

type Log = AsyncIterable<LogLine>;
type OnLine = LogsRequest['onLine'];

/** One target's side of `logs`. */
export type LogReader = (output: Pick<LogsRequest, 'onBacklog' | 'onLine'>) => Promise<void>;

/** A provider may follow its logs and never hand over a backlog, so the others wait for it only this long. */
const GATHER_MS = 10_000;

interface Head {
  line: LogLine;
  /** Sorts as text. */
  time: string;
  rest: AsyncIterator<LogLine>;
}

/** In UTC, with nine decimals. */
function sortable(time: string): string | undefined {
  if (time.length === 30 && time.endsWith('Z')) return time;
  const date = new Date(time.replace(/\.\d+/, ''));
  if (Number.isNaN(date.getTime())) return undefined;
  const decimals = /\.(\d{1,9})/.exec(time)?.[1] ?? '';
  return `${date.toISOString().slice(0, 19)}.${decimals.padEnd(9, '0')}Z`;
}

/** A line with no time stays with the one before it. */
async function headOf(rest: AsyncIterator<LogLine>, lastTime: string): Promise<Head | undefined> {
  const { done, value: line } = await rest.next();
  return done ? undefined : { line, time: (line.time && sortable(line.time)) || lastTime, rest };
}

/** Passes on the lines of several logs, oldest first. It holds one line of each, and never reorders a log's own. */
export async function mergeLogs(logs: Log[], onLine: OnLine): Promise<void> {
  const firsts = await Promise.all(logs.map((log) => headOf(log[Symbol.asyncIterator](), '')));
  const heads = firsts.filter((head) => head !== undefined);
  while (heads.length > 0) {
    const oldest = heads.reduce((best, head) => (head.time < best.time ? head : best));
    await onLine(oldest.line);
    const next = await headOf(oldest.rest, oldest.time);
    heads.splice(heads.indexOf(oldest), 1, ...(next ? [next] : []));
  }
}

/** Runs the targets' readers side by side: first comes the backlog of all, merged, and then each new line as it arrives. */
export async function readInOrder(readers: LogReader[], onLine: OnLine, gatherMs = GATHER_MS): Promise<void> {
  const awaited = new Set(readers);
  const backlog: Log[] = [];
  const gathering = new AbortController();
  const gathered = once(gathering.signal, 'abort');
  const merged = gathered.then(() => mergeLogs(backlog, onLine));
  // Its failure reaches the readers that handed over a backlog.
  const passed = merged.catch(() => undefined);
  let timer: NodeJS.Timeout | undefined;

  function arrive(reader: LogReader): void {
    awaited.delete(reader);
    if (awaited.size === 0) gathering.abort();
    else timer ??= setTimeout(() => gathering.abort(), gatherMs);
  }

  const outputOf = (reader: LogReader): Parameters<LogReader>[0] => ({
    onBacklog(logs) {
      if (gathering.signal.aborted) return passed.then(() => mergeLogs(logs, onLine));
      backlog.push(...logs);
      arrive(reader);
      return merged;
    },
    onLine(line) {
      arrive(reader);
      return onLine(line);
    },
  });

  try {
    await allEnded(readers.map((reader) => reader(outputOf(reader)).finally(() => arrive(reader))));
  } finally {
    clearTimeout(timer);
  }
}
