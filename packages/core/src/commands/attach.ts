import { PctlError } from '../base/errors';
import { groupBy } from '../base/json';
import type { ExecRequest, LogLine } from '../contract/attach';
import type { StackOptions } from '../load/options';
import { runs } from '../plan/drift';
import type { Standing } from '../plan/goal';
import { readAttemptLogs } from '../release/attempts';
import { deployed } from '../session/deployed';
import { checkNames } from '../session/desired-stack';
import { type LogReader, readInOrder } from '../session/merge-logs';
import { attemptsOf, lastAttempt } from '../session/releases';
import { childOf, type Session, withSession } from '../session/session';

export interface LogsOptions extends StackOptions {
  /** Default: all. */
  services?: string[];
  /** Goes on until `signal` aborts. */
  follow?: boolean;
  /** How many lines of each instance to start with. Default: all. */
  tail?: number;
  /** What the instances of the last deploy that failed wrote, before it was reverted. */
  release?: 'failed';
  /** May return a promise, which never rejects, to ask for no more lines until it resolves. */
  onLine(line: LogLine): unknown;
}

export interface ExecOptions extends StackOptions, Omit<ExecRequest, 'signal'> {
  service: string;
}

/** What was saved of an attempt's logs, for each target. `tail` counts by instance. */
function savedLogs(
  session: Session,
  attempt: string,
  isWanted: (service: string) => boolean,
  tail?: number,
): LogReader[] {
  return session.places.all.map(({ target }) => async ({ onLine }) => {
    const lines = (await readAttemptLogs(target.records, attempt)).filter(({ service }) => isWanted(service));
    const byInstance = [...groupBy(lines, ({ instance }) => instance).values()];
    const shown = new Set(byInstance.flatMap((own) => own.slice(Math.max(0, own.length - (tail ?? own.length)))));
    for (const line of lines) if (shown.has(line)) await onLine(line);
  });
}

async function failedLogs(session: Session, { services = [], follow, tail, onLine }: LogsOptions): Promise<void> {
  if (follow) throw new PctlError('invalid', 'A failed deploy writes no new lines; leave out --follow');
  const { id } = lastAttempt(session);
  const known = session.places.all.flatMap(({ ledger }) => ledger.revisions.map(({ service }) => service.name));
  checkNames(services, [...new Set(known)]);
  await readInOrder(
    savedLogs(session, id, (service) => services.length === 0 || services.includes(service), tail),
    onLine,
  );
}

/** Passes on what the services print, unmasked, in the order of writing. */
export function logs(options: LogsOptions): Promise<void> {
  return withSession(options, undefined, async (session) => {
    const { follow = false, tail, onLine } = options;
    await session.survey();
    if (options.release !== undefined && options.release !== 'failed')
      throw new PctlError(
        'invalid',
        'Of earlier deploys, logs are kept only for the last that failed; pass --release failed',
      );
    const [attempt] = attemptsOf(session);
    const isLatest = attempt?.after === (session.live?.number ?? 0);
    const hasInstances = (service: string): boolean =>
      session.standings.some(({ name, observed }) => name === service && observed?.instances.length);
    const named = options.services?.length ? options.services : session.standings.map(({ name }) => name);
    // The revert has taken away all that was asked for, such as a job that ran.
    const isOnlySaved = isLatest && !follow && !named.some(hasInstances);
    if (isOnlySaved && !options.release) session.emit({ type: 'note', message: 'From the last deploy, which failed:' });
    if (options.release || isOnlySaved) return failedLogs(session, options);
    const abort = childOf(session.signal);
    const byPlace = groupBy(deployed(session, options.services), ({ place }) => place);
    const readers = [...byPlace].map(([place, standings]): LogReader => {
      const request = { services: standings.map(({ name }) => name), follow, tail, signal: abort.signal };
      const { target, provider } = session.places.get(place);
      if (!target.attach?.logs) throw new PctlError('invalid', `The ${provider.name} provider has no logs`);
      return async (output) => {
        try {
          await target.attach?.logs?.({ ...request, ...output });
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
    const { target, provider } = session.places.get(place);
    if (!target.attach?.exec) throw new PctlError('invalid', `The ${provider.name} provider cannot run a command`);
    return target.attach.exec(service, { command, stdin, stdout, stderr, terminal, signal: session.signal });
  });
}
