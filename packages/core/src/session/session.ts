import { endedOrLate, unlessAborted } from '../base/concurrency';
import { PctlError } from '../base/errors';
import type { PluginCommand } from '../load/plugins';
import { type LoadOptions, loadProject, type Project } from '../load/project';
import { withMask } from '../masking/quote';
import { type Provenance, readProvenance } from '../release/origin';
import { Connections } from './connections';
import { Locks } from './locks';
import { Outages } from './outages';
import { ReleaseStore } from './release-store';
import { Reporter } from './reporter';
import { childOf, follow } from './signals';

const CLOSE_MS = 10_000;

/** The parts of one command. It does nothing itself. */
export interface Session {
  project: Project;
  /** Aborts when a lock is lost, and when the caller asks. */
  signal: AbortSignal;
  reporter: Reporter;
  connections: Connections;
  locks: Locks;
  outages: Outages;
  store: ReleaseStore;
  /** Who runs the command, and from which commit. */
  provenance(): Promise<Provenance>;
}

/** The parts that a function uses. */
export type Using<Part extends keyof Session> = Pick<Session, Part>;

const interruption = (): PctlError => new PctlError('interrupted', 'Interrupted');

function assemble(project: Project, stopped: AbortController): Session {
  const { signal } = stopped;
  const { source, env, options } = project;
  const reporter = new Reporter(project);
  const connections = new Connections(project, signal, reporter);
  const locks = new Locks(project, reporter);
  const outages = new Outages(connections, locks, reporter, options.signal);
  const store = new ReleaseStore(connections, locks, outages, reporter);
  follow(stopped, locks.signal);
  if (options.signal) follow(stopped, options.signal, interruption);

  let reading: Promise<Provenance> | undefined;
  async function provenance(): Promise<Provenance> {
    reading ??= readProvenance({ dir: source.dir, env, signal });
    const found = await reading;
    if (found.trouble) reporter.warn(`The commit is unknown: ${found.trouble}`);
    return found;
  }
  return { project, signal, reporter, connections, locks, outages, store, provenance };
}

/** Plugins and resolvers are the user's code, which may take no notice of a signal. */
async function loadUnlessInterrupted(options: LoadOptions, command?: PluginCommand): Promise<Project> {
  const loading = loadProject(options, command);
  const signal = options?.signal;
  if (!(signal instanceof AbortSignal)) return loading;
  return unlessAborted(loading, signal).catch((error: unknown) => {
    throw error === signal.reason ? interruption() : error;
  });
}

/** Loads the stack, connects, and sees to it that all is closed and that no error carries a secret. */
export async function withSession<Result>(
  options: LoadOptions,
  command: PluginCommand | undefined,
  body: (session: Session) => Promise<Result>,
): Promise<Result> {
  const project = await loadUnlessInterrupted(options, command);
  const stopped = childOf();
  const session = assemble(project, stopped);
  const { connections, locks, reporter, signal } = session;
  try {
    return await withMask(project.mask, async () => {
      await connections.open(command !== undefined);
      if (command) for (const problem of project.warnings) reporter.emit({ type: 'warning', problem });
      return body(session);
    });
  } catch (error) {
    const isAbort = error instanceof Error && error.name === 'AbortError' && signal.aborted;
    throw project.mask.error(isAbort ? signal.reason : error);
  } finally {
    await locks.release();
    await endedOrLate(connections.close(), CLOSE_MS);
    stopped.abort();
  }
}
