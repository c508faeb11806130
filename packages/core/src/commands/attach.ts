import { PctlError } from '../base/errors';
import { groupBy } from '../base/json';
import type { ExecRequest, LogLine } from '../contract/attach';
import type { StackOptions } from '../load/options';
import { runs } from '../plan/drift';
import type { Standing } from '../plan/goal';
import { runsOnce } from '../plan/workload';
import { keptRevisions } from '../release/ledger';
import { readFailedLogs } from '../release/notes';
import { standingsOf } from '../session/current';
import { checkNames, deployed } from '../session/deployed';
import { type LogReader, readInOrder } from '../session/merge-logs';
import { lastAttempt } from '../session/releases';
import { type Using, withSession } from '../session/session';
import { childOf } from '../session/signals';
import { survey } from '../session/survey';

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

/** What was saved of the last failed attempt's logs, for each target. `tail` counts by instance. */
function savedLogs(
  session: Using<'project' | 'connections' | 'store'>,
  { services = [], follow, tail }: LogsOptions,
): LogReader[] {
  if (follow) throw new PctlError('invalid', 'A failed deploy writes no new lines; leave out --follow');
  const { id } = lastAttempt(session);
  const known = session.store.ledgers.flatMap(keptRevisions).map(({ service }) => service.name);
  checkNames(services, known);
  return session.connections.all.map(({ target }) => async ({ onLine }) => {
    const saved = await readFailedLogs(target.records, id);
    const lines = saved.filter(({ service }) => services.length === 0 || services.includes(service));
    const byInstance = [...groupBy(lines, ({ instance }) => instance).values()];
    const shown = new Set(byInstance.flatMap((own) => own.slice(Math.max(0, own.length - (tail ?? own.length)))));
    for (const line of lines) if (shown.has(line)) await onLine(line);
  });
}

/** The failure of one target ends the reading of all. */
function liveLogs(
  session: Using<'project' | 'connections' | 'signal'>,
  { services, follow = false, tail }: LogsOptions,
): LogReader[] {
  const abort = childOf(session.signal);
  const byPlace = groupBy(deployed(session, services), ({ place }) => place);
  return [...byPlace].map(([place, standings]) => {
    const { target, provider } = session.connections.get(place);
    if (!target.attach?.logs) throw new PctlError('invalid', `The ${provider.name} provider has no logs`);
    const request = { services: standings.map(({ name }) => name), follow, tail, signal: abort.signal };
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
}

/** Whether a revert has just taken away all that was asked for, such as a job that ran. */
function isOnlySaved(
  { connections, store }: Using<'connections' | 'store'>,
  { services = [], follow }: LogsOptions,
): boolean {
  if (follow || store.attempts[0]?.after !== (store.live?.number ?? 0)) return false;
  const asked = standingsOf(connections).filter(({ name }) => services.length === 0 || services.includes(name));
  return !asked.some(({ observed }) => observed?.instances.length);
}

/** Passes on what the services print, unmasked, in the order of writing. */
export async function logs(options: LogsOptions): Promise<void> {
  const { release, onLine } = options;
  if (release !== undefined && release !== 'failed')
    throw new PctlError(
      'invalid',
      'Of earlier deploys, logs are kept only for the last that failed; pass --release failed',
    );
  return withSession(options, undefined, async (session) => {
    await survey(session);
    if (release) return readInOrder(savedLogs(session, options), onLine);
    if (!isOnlySaved(session, options)) return readInOrder(liveLogs(session, options), onLine);
    session.reporter.note('From the last deploy, which failed:');
    return readInOrder(savedLogs(session, options), onLine);
  });
}

/** Runs a command in a service's first running instance, and returns its exit status. */
export function exec(options: ExecOptions): Promise<number> {
  return withSession(options, undefined, async (session) => {
    const { service, command, stdin, stdout, stderr, terminal } = options;
    if (command.length === 0) throw new PctlError('invalid', `Give a command, as in: pctl exec ${service} -- sh`);
    await survey(session);
    const standing = deployed(session, [service])[0] as Standing;
    const { place, recorded } = standing;
    if (runsOnce(recorded) && !runs(standing))
      throw new PctlError('failed', `"${service}" has run to its end; "pctl run ${service}" takes a command too`);
    const { target, provider } = session.connections.get(place);
    if (!target.attach?.exec) throw new PctlError('invalid', `The ${provider.name} provider cannot run a command`);
    return target.attach.exec(service, { command, stdin, stdout, stderr, terminal, signal: session.signal });
  });
}
