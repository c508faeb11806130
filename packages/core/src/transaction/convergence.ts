import { allEnded, memoized, unlessAborted } from '../base/concurrency';
import { servicesByPlace } from '../checks/assess';
import type { LocalContents, OnConflict, Revision } from '../contract/revision';
import type { ApplyContext, Rollout } from '../contract/rollout';
import type { CheckResult } from '../contract/target';
import { readContents } from '../inputs/mount-contents';
import { openScan } from '../inputs/read-inputs';
import type { Scan } from '../inputs/scan';
import { hasBeenCrashing, runs, STEADY_MS } from '../plan/drift';
import type { Outcome } from '../plan/events';
import type { Move } from '../plan/planner';
import { isChange } from '../plan/steps';
import { amongThemselves, takeTurns } from '../plan/turns';
import { childOf, type Session } from '../session/session';
import type { Service } from '../stack/model';
import { withMaskableOutput } from './secret-files';

export interface Course {
  moves: Move[];
  /** By service name, for every move that has a goal. */
  revisions: ReadonlyMap<string, Revision>;
  findings: ReadonlyMap<string, CheckResult>;
  /** What is reported for each service that is brought up. */
  outcome: Outcome;
  /** The revisions come from a release, and mounted files must be as they were then. */
  recorded?: boolean;
  /** Set by a deploy. Every other command keeps what containers wrote. */
  files?: { onConflict?: OnConflict };
  /** Goes on past failures and Ctrl-C, to bring back all that it can. */
  reverting?: boolean;
  /** The services that get a new, empty store. */
  fresh?: ReadonlySet<string>;
  /** Awaited before a service is stopped or replaced. False leaves it as it is. */
  mayTouch?(service: string): Promise<boolean>;
  timeoutMs?: number;
}

/** Brings the targets to a set of revisions. Deploy, revert, repair and rollback all end here. */
export class Convergence {
  /** The services that are ready on their new revision. */
  readonly ready = new Set<string>();
  /** The services whose new instances may have begun to run. */
  readonly started = new Set<string>();
  /**
   * The services that are setting up a new store, each with whether it came to serve. A database that is stopped then
   * takes the half for the whole at its next start, so these waits go on after a failure.
   */
  readonly settingUp = new Map<string, Promise<boolean>>();
  readonly failures: { service: string; error: unknown }[] = [];
  private readonly abort: AbortController;
  private readonly services: ReturnType<typeof servicesByPlace>;
  private readonly rollouts = new Map<string, Rollout>();
  private readonly contentsOf = memoized<LocalContents>();
  private scan?: Promise<Scan>;

  constructor(
    private readonly session: Session,
    private readonly course: Course,
  ) {
    this.abort = childOf(course.reverting ? session.lockSignal : session.signal);
    this.services = servicesByPlace(course.moves);
  }

  contextOf(move: Move, revision: Revision): ApplyContext {
    const { session, course } = this;
    const settingUp = course.fresh?.has(move.name) ?? false;
    const isCrashing = hasBeenCrashing(move.standing, revision.id);
    const signal = settingUp ? session.signal : this.abort.signal;
    return {
      ...session.work(session.places.get(move.place), move.name, signal),
      services: this.services.get(move.place) ?? [],
      timeoutMs: course.timeoutMs ?? revision.service.timeoutMs,
      force: move.force ?? false,
      restart: move.action === 'restart',
      replacing: runs(move.standing),
      previous: move.standing?.recorded,
      unverified: session.inherited.has(move.name),
      settingUp,
      steadyMs: isCrashing && course.outcome === 'deployed' && !course.recorded ? STEADY_MS : 0,
      listensOn: (ports) => {
        revision.listens = ports;
      },
      updating: session.live !== undefined,
      recorded: course.recorded ?? false,
      onConflict: course.files ? course.files.onConflict : 'target',
      localContents: (source) =>
        this.contentsOf(source, async () => {
          this.scan ??= openScan(session.project);
          return readContents(source, await this.scan);
        }),
    };
  }

  private report(move: Move, outcome: Outcome, more: { replicas?: number; detail?: string } = {}): void {
    this.session.emit({
      type: 'service',
      outcome,
      ...more,
      ...this.session.refTo(this.session.places.get(move.place), move.name),
    });
  }

  /** Never throws: a failure is noted, and outside a revert it stops the others. */
  private async attempt(move: Move, action: () => Promise<unknown>): Promise<void> {
    try {
      this.session.assertLocked();
      this.abort.signal.throwIfAborted();
      if (await (this.course.mayTouch?.(move.name) ?? true)) await action();
    } catch (thrown) {
      if (this.abort.signal.aborted) return;
      const revision = this.course.revisions.get(move.name);
      const error = revision
        ? await withMaskableOutput(thrown, revision, this.contextOf(move, revision), this.session.project.mask)
        : thrown;
      if (this.abort.signal.aborted) return;
      this.failures.push({ service: move.name, error });
      this.report(move, 'failed');
      if (!this.course.reverting) this.abort.abort(error);
    }
  }

  private async stop(move: Move): Promise<void> {
    const place = this.session.places.get(move.place);
    await place.target.remove(move.name, this.session.work(place, move.name, this.abort.signal));
    if (move.action === 'remove') this.report(move, 'removed', { detail: move.reasons[0] });
  }

  private async untilReady(move: Move, rollout: Rollout, context: ApplyContext): Promise<'serving' | 'finished'> {
    const ready = rollout.ready();
    if (!context.settingUp) return ready;
    const isServing = ready.then(
      () => true,
      () => false,
    );
    this.settingUp.set(move.name, isServing);
    const end = await unlessAborted(ready, this.abort.signal);
    this.settingUp.delete(move.name);
    return end;
  }

  private async bringUp(move: Move, revision: Revision, onStarted: () => void): Promise<void> {
    const { target } = this.session.places.get(move.place);
    const context = this.contextOf(move, revision);
    if (move.skipRun) {
      const isStale = move.standing?.observed?.instances.some(
        (instance) => instance.revision !== revision.id || instance.state !== 'completed',
      );
      if (isStale) await target.remove(move.name, context);
    } else {
      const rollout = await target.apply(revision, {
        ...context,
        started: (instance) => {
          this.started.add(move.name);
          context.started(instance);
        },
      });
      this.started.add(move.name);
      this.rollouts.set(move.name, rollout);
      onStarted();
      const end = await this.untilReady(move, rollout, context);
      revision.finished = (end === 'finished' && !revision.service.job) || undefined;
      this.session.assertLocked();
      await rollout.promote?.();
    }
    this.ready.add(move.name);
    // A job is not run again, and so not undone.
    if ((move.verifyOnly || move.skipRun) && this.course.reverting) return;
    this.report(move, move.action === 'restart' ? 'restarted' : this.course.outcome, {
      replicas: target.autoscales ? undefined : revision.service.replicas.max,
    });
  }

  private async takeTurn(services: Service[], moves: ReadonlyMap<string, Move>): Promise<void> {
    const waits = new Map<string, { started: Promise<void>; ended: Promise<void> }>();
    for (const { name, dependsOn } of services) {
      const [move, revision] = [moves.get(name) as Move, this.course.revisions.get(name) as Revision];
      const needs = dependsOn.map(
        ({ service, condition }) => waits.get(service)?.[condition === 'started' ? 'started' : 'ended'],
      );
      let onStarted = (): void => undefined;
      const started = new Promise<void>((resolve) => {
        onStarted = resolve;
      });
      const ended = Promise.all(needs).then(() => this.attempt(move, () => this.bringUp(move, revision, onStarted)));
      waits.set(move.name, { started: Promise.race([started, ended]), ended });
    }
    await allEnded([...waits.values()].map(({ ended }) => ended));
  }

  /** Whether what runs of this service must stop before another can start: it holds a port, a name or a volume. */
  private isInTheWay(move: Move, takers: ReadonlyMap<string, string[]>): boolean {
    const { name, place, standing, action } = move;
    const own = move.goal && this.course.findings.get(name);
    const writable = (standing?.observed?.data ?? []).filter(({ readOnly }) => !readOnly).map(({ store }) => store);
    const givenUp = [...(standing?.observed?.claims ?? []), ...writable].filter(
      (thing) => !own?.claims?.includes(thing) && !own?.data.some(({ store }) => store === thing),
    );
    if (givenUp.some((thing) => takers.get(`${thing} ${place}`)?.some((taker) => taker !== name))) return true;
    // A service that moves and takes no traffic, such as a scheduler, must not run twice.
    const successor = action === 'remove' ? this.course.revisions.get(name)?.service : undefined;
    return successor !== undefined && successor.ports.length + successor.routes.length === 0;
  }

  /** Throws the first failure, unless it is reverting. When it returns, nothing goes on but the waits of `settingUp`. */
  async run(): Promise<void> {
    const { moves, revisions, findings } = this.course;
    const changes = moves.filter(isChange);
    const rising = new Map(changes.filter(({ goal }) => goal).map((move) => [move.name, move]));
    const takers = new Map<string, string[]>();
    for (const { name, place } of rising.values()) {
      const { claims = [], data = [] } = findings.get(name) ?? {};
      for (const thing of [...claims, ...data.map(({ store }) => store)]) {
        takers.set(`${thing} ${place}`, [...(takers.get(`${thing} ${place}`) ?? []), name]);
      }
    }
    const early = new Set(changes.filter((move) => this.isInTheWay(move, takers)));
    const each = (list: Move[], action: (move: Move) => Promise<unknown>): Promise<unknown> =>
      Promise.all(list.map((move) => this.attempt(move, () => action(move))));

    await each([...early], (move) => this.stop(move));
    const services = moves.flatMap(({ goal }) => goal?.service ?? []);
    for (const turn of takeTurns(amongThemselves(services, new Set(rising.keys())))) await this.takeTurn(turn, rising);
    await each(
      changes.filter((move) => move.action === 'remove' && !early.has(move)),
      (move) => this.stop(move),
    );
    await each(
      [...rising.values()].filter(({ name, skipRun }) => this.ready.has(name) && !skipRun),
      async (move) => {
        const revision = revisions.get(move.name) as Revision;
        const end = await this.rollouts.get(move.name)?.confirm?.();
        if (end === 'finished' && !revision.service.job) revision.finished = true;
      },
    );
    this.abort.signal.throwIfAborted();
  }
}
