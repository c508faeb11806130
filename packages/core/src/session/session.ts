import { setMaxListeners } from 'node:events';
import { allEnded, endedOrLate, unlessAborted } from '../base/concurrency';
import { hasCode, PctlError } from '../base/errors';
import type { Work } from '../contract/rollout';
import type { PluginCommand } from '../load/plugins';
import { type LoadOptions, loadProject, type Project } from '../load/project';
import { withMask } from '../masking/quote';
import type { PctlEvent } from '../plan/events';
import type { Standing } from '../plan/goal';
import type { ServiceRef } from '../plan/steps';
import { acquireLease, type Lease } from '../release/lease';
import type { Release, TargetRef } from '../release/ledger';
import { type Provenance, readProvenance, whoAmI } from '../release/origin';
import { type Place, Places } from './connections';

const LOCK_TIMEOUT_MS = 600_000;
const CLOSE_MS = 10_000;
/** These are how one frees space, so a full disk must not keep them out. */
const FREEING_COMMANDS = ['stop', 'destroy'];

const interruption = (): PctlError => new PctlError('interrupted', 'Interrupted');

/** A controller that many services may listen to, and that also aborts when `parent` does. */
export function childOf(parent: AbortSignal): AbortController {
  const child = new AbortController();
  setMaxListeners(0, child.signal);
  if (parent.aborted) child.abort(parent.reason);
  parent.addEventListener('abort', () => child.abort(parent.reason), { signal: child.signal });
  return child;
}

/** One command's connections to the targets of one stack, and its locks on them. */
export class Session {
  readonly places: Places;
  private lost = childOf(new AbortController().signal);
  private readonly stopped = childOf(this.lost.signal);
  /** Aborts when a lease is lost, and when the caller asks. */
  readonly signal: AbortSignal = this.stopped.signal;
  /** What earlier runs left unverified, as found when the locks were taken. */
  inherited: ReadonlySet<string> = new Set();
  private readonly leases = new Map<Place, Lease>();
  private readonly warned = new Set<string>();
  private origin?: Promise<Provenance>;

  constructor(readonly project: Project) {
    this.places = new Places(project, this.signal, (event) => this.emit(event));
    const { signal } = project.options;
    const interrupt = (): void => this.stopped.abort(interruption());
    if (signal?.aborted) interrupt();
    signal?.addEventListener('abort', interrupt, { signal: this.signal });
  }

  /** Aborts when a lease is lost. A revert listens to this alone. After `regainLocks` it is a new one. */
  get lockSignal(): AbortSignal {
    return this.lost.signal;
  }

  /** Whether another run has taken a lock of ours. One that has only lapsed may be regained. */
  get isOusted(): boolean {
    return hasCode(this.lockSignal.reason, 'locked');
  }

  emit(event: PctlEvent): void {
    const { mask, options } = this.project;
    if (event.type === 'progress') options.onEvent?.({ ...event, text: mask.sentence(event.text) });
    else if (event.type === 'warning')
      options.onEvent?.({ ...event, problem: { ...event.problem, message: mask.sentence(event.problem.message) } });
    else if ('message' in event) options.onEvent?.({ ...event, message: mask.sentence(event.message) });
    else options.onEvent?.(event);
  }

  /** Says each thing once, however often the plan is made. */
  warn(message: string): void {
    if (!this.warned.has(message)) this.emit({ type: 'warning', problem: { message } });
    this.warned.add(message);
  }

  refTo(place: Place, service: string): ServiceRef {
    return { provider: place.provider.name, target: place.label, service, id: `${this.project.name}-${service}` };
  }

  work(place: Place, service: string, signal: AbortSignal): Work {
    const ref = this.refTo(place, service);
    return {
      signal,
      progress: (text) => this.emit({ type: 'progress', text, ...ref }),
      started: (instance) => this.emit({ type: 'started', instance, ...ref }),
      note: (message) => this.emit({ type: 'note', message: `[${ref.provider}] "${service}": ${message}` }),
      warn: (message) =>
        this.warn(message.startsWith(`[${ref.provider}] `) ? message : `[${ref.provider}] "${service}": ${message}`),
    };
  }

  async provenance(): Promise<Provenance> {
    this.origin ??= readProvenance({ dir: this.project.source.dir, env: this.project.env, signal: this.signal });
    const provenance = await this.origin;
    if (provenance.trouble) this.warn(`The commit is unknown: ${provenance.trouble}`);
    return provenance;
  }

  /** The newest release that any target holds. */
  get live(): Release | undefined {
    return this.places.all.flatMap(({ ledger }) => ledger.live ?? []).sort((a, b) => b.number - a.number)[0];
  }

  /** The services that a run which did not finish may have touched. */
  get unverified(): Set<string> {
    return new Set(this.places.all.flatMap(({ ledger }) => ledger.value.journal?.touched ?? []));
  }

  get standings(): Standing[] {
    return this.places.all.flatMap(({ key, ledger, observation, target }) => {
      const recorded = new Map(ledger.live?.revisions.map((revision) => [revision.service.name, revision]));
      const observed = new Map(observation.services.map((service) => [service.name, service]));
      const names = new Set([...recorded.keys(), ...observed.keys()]);
      return [...names].map((name) => ({
        place: key,
        name,
        recorded: recorded.get(name),
        observed: observed.get(name),
        autoscales: target.autoscales,
        ageMs: ledger.live && Date.now() - Date.parse(ledger.live.at),
        stopped: ledger.value.stopped?.includes(name),
      }));
    });
  }

  /** Connects to the other targets of a release. A deployment chosen by flags never reaches beyond its own. */
  async reach(refs: TargetRef[]): Promise<void> {
    const { flagged, name } = this.project;
    if (flagged)
      throw new PctlError(
        'refused',
        `Stack "${name}" on ${flagged.label} spans several targets; run without target flags, or pass --name`,
      );
    await this.places.addFormer(refs);
  }

  /** Reads every target afresh, and any further one that their records lead to. */
  async survey(): Promise<void> {
    const read = new Set<Place>();
    for (
      let unread = this.places.all;
      unread.length > 0;
      unread = this.places.all.filter((place) => !read.has(place))
    ) {
      await allEnded(
        unread.map(async (place) => {
          read.add(place);
          [place.observation] = await Promise.all([place.target.observe(), place.ledger.read()]);
        }),
      );
      for (const { ledger } of unread) {
        // A release with one target has it here, whatever address it was reached by then.
        const lists = [ledger.live?.revisions.length ? ledger.live.targets : [], ledger.value.journal?.targets ?? []];
        for (const refs of lists) if (refs.length > 1) await this.reach(refs);
      }
    }
    // A commit that reached one target has happened on all.
    const committed = new Set(this.places.all.flatMap(({ ledger }) => ledger.value.releases.map(({ id }) => id)));
    for (const { ledger } of this.places.all) {
      const { promised } = ledger.value.journal ?? {};
      if (promised && committed.has(promised.releases.at(-1)?.id ?? ''))
        ledger.value = { ...promised, journal: { touched: [], targets: [] } };
    }
  }

  /** Takes the lease on every target, in one order for all runs, and then reads them afresh. */
  async lock(command: string): Promise<void> {
    const { name, env, options } = this.project;
    do {
      for (const place of this.places.all
        .filter((each) => !this.leases.has(each))
        .sort((a, b) => (a.key < b.key ? -1 : 1))) {
        const lease = await acquireLease(place.target.records, {
          by: whoAmI(env),
          command,
          label: `Stack "${name}" on ${place.label}`,
          timeoutMs: options.lockTimeoutMs ?? LOCK_TIMEOUT_MS,
          signal: this.signal,
          evenIfFull: FREEING_COMMANDS.includes(command),
          onWait: (holder) => this.emit({ type: 'waiting', holder, target: place.label }),
        });
        this.leases.set(place, lease);
        this.watch(lease);
      }
      await this.survey();
    } while (this.places.all.length > this.leases.size);
    this.inherited = this.unverified;
    // The logs of a revert or a rollback show the values of earlier releases.
    for (const { service } of this.places.all.flatMap(({ ledger }) => ledger.revisions))
      this.project.mask.addService(service);
  }

  private watch({ signal }: Lease): void {
    const { lost } = this;
    if (signal.aborted) lost.abort(signal.reason);
    signal.addEventListener('abort', () => lost.abort(signal.reason), { signal: lost.signal });
  }

  /** Takes back the locks that lapsed while a target was away, or this process asleep. Throws if another run has had one. */
  async regainLocks(): Promise<void> {
    const leases = [...this.leases.values()];
    await allEnded(leases.map((lease) => lease.regain()));
    if (!this.lockSignal.aborted) return;
    this.lost = childOf(new AbortController().signal);
    for (const lease of leases) this.watch(lease);
  }

  assertLocked(): void {
    for (const lease of this.leases.values()) lease.assertHeld();
  }

  async unlock(): Promise<void> {
    await Promise.all([...this.leases.values()].map((lease) => lease.release()));
    this.leases.clear();
  }

  async close(): Promise<void> {
    await this.unlock();
    await endedOrLate(this.places.close(), CLOSE_MS);
    this.stopped.abort();
  }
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
  const session = new Session(project);
  try {
    return await withMask(project.mask, async () => {
      await session.places.open(command !== undefined);
      if (command) for (const problem of project.warnings) session.emit({ type: 'warning', problem });
      return body(session);
    });
  } catch (error) {
    const isAbort = error instanceof Error && error.name === 'AbortError' && session.signal.aborted;
    throw project.mask.error(isAbort ? session.signal.reason : error);
  } finally {
    await session.close();
  }
}
