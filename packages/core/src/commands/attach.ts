import type { ExecRequest, LogLine } from '../contract/provider';
import { PctlError } from '../errors';
import { groupBy } from '../json';
import type { StackOptions } from '../load/options';
import type { Standing } from '../plan/goal';
import { deployed } from '../run/deployed';
import { type LogReader, readInOrder } from '../run/merge-logs';
import { childOf, withSession } from '../run/session';
import { runs } from './lifecycle';

export interface LogsOptions extends StackOptions {
  /** Default: all. */
  services?: string[];
  /** Goes on until `signal` aborts. */
  follow?: boolean;
  /** How many lines of each instance to start with. Default: all. */
  tail?: number;
  /** May return a promise, which never rejects, to ask for no more lines until it resolves. */
  onLine(line: LogLine): unknown;
}

export interface ExecOptions extends StackOptions, Omit<ExecRequest, 'signal'> {
  service: string;
}

/** Passes on what the services print, unmasked, in the order of writing. */
export function logs(options: LogsOptions): Promise<void> {
  return withSession(options, undefined, async (session) => {
    const { follow = false, tail, onLine } = options;
    await session.survey();
    const abort = childOf(session.signal);
    const byPlace = groupBy(deployed(session, options.services), ({ place }) => place);
    const readers = [...byPlace].map(([place, standings]): LogReader => {
      const request = { services: standings.map(({ name }) => name), follow, tail, signal: abort.signal };
      return async (output) => {
        try {
          await session.places.get(place).target.logs({ ...request, ...output });
        } catch (error) {
          if (abort.signal.aborted) return;
          abort.abort();
          throw error;
        }
      };
    });
    await readInOrder(readers, onLine);
  });
}

/** Runs a command in a service's first running instance, and returns its exit status. */
export function exec(options: ExecOptions): Promise<number> {
  return withSession(options, undefined, async (session) => {
    const { service, command, stdin, stdout, stderr, terminal } = options;
    if (command.length === 0) throw new PctlError('invalid', `Give a command, as in: pctl exec ${service} -- sh`);
    await session.survey();
    const standing = deployed(session, [service])[0] as Standing;
    const { place, recorded } = standing;
    if ((recorded?.service.job || recorded?.finished) && !runs(standing))
      throw new PctlError('failed', `"${service}" has run to its end; "pctl run ${service}" takes a command too`);
    return session.places
      .get(place)
      .target.exec(service, { command, stdin, stdout, stderr, terminal, signal: session.signal });
  });
}
