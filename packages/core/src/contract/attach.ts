import type { Readable, Writable } from 'node:stream';
import type { Revision } from './revision';
import type { ApplyContext } from './rollout';

export interface LogLine {
  service: string;
  instance: string;
  stream: 'stdout' | 'stderr';
  text: string;
  /** When it was written, in RFC 3339, by the target's clock. */
  time?: string;
}

export interface LogsRequest {
  services: string[];
  /** Only the instances of these revision ids, those that have ended included. */
  revisions?: string[];
  follow: boolean;
  tail?: number;
  signal: AbortSignal;
  /**
   * Takes what was written before now: one log for each instance, oldest line first. Core merges them by `time`, with
   * those of the other targets, and resolves when all are read. Call it at most once, before any `onLine`.
   */
  onBacklog(logs: AsyncIterable<LogLine>[]): Promise<void>;
  /** Passes a line on at once. May return a promise, which never rejects, to ask for no more lines until it resolves. */
  onLine(line: LogLine): unknown;
}

export interface Terminal {
  columns: number;
  rows: number;
  /** Calls the listener on each change of size, until the returned function is called. */
  onResize(listener: (columns: number, rows: number) => void): () => void;
}

export interface ExecRequest {
  /** For `run`, an empty list means the service's own command. */
  command: string[];
  stdin?: Readable;
  stdout: Writable;
  stderr: Writable;
  terminal?: Terminal;
  signal: AbortSignal;
}

/** How the user reaches into a stack. A command whose member is missing is declined. */
export interface Attach<Options = Record<string, unknown>> {
  logs?(request: LogsRequest): Promise<void>;
  /** Returns the exit status. */
  exec?(service: string, request: ExecRequest): Promise<number>;
  /** Runs a command in a fresh instance that takes no traffic and is removed afterwards. */
  run?(revision: Revision<Options>, request: ExecRequest, context: ApplyContext<Options>): Promise<number>;
}
