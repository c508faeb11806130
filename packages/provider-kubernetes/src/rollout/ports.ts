import { type Expectations, type InstanceFacts, type PortFacts, reviewPorts } from '@pctl/core/provider';
import type { Pod } from '../api/kinds';
import type { Scope } from '../cluster/scope';
import type { ApplyContext, ClusterRevision } from '../manifests/meta';
import { routedPorts, watchedPorts } from '../manifests/network';
import { socketsOf } from '../pods/sockets';
import { mainStatus } from '../pods/status';

const LOOK_EVERY_MS = 3000;

/** What is known about one run of a container. Times are by `performance.now()`. */
interface Run {
  ports: PortFacts;
  nextLookAt: number;
  wasReady?: boolean;
  startedSince?: number;
  failingSince?: number;
}

/** Follows the ports and the checks of a workload's new pods. */
export class PortWatch {
  private readonly watched: number[];
  /** The ports that must listen for its domains. */
  private readonly routed: number[];
  /** By container id. */
  private readonly runs = new Map<string | undefined, Run>();

  constructor(
    private readonly scope: Scope,
    private readonly revision: ClusterRevision,
    private readonly expected: Expectations,
    { recorded, previous }: ApplyContext,
  ) {
    // A revision that was released with a silent domain must be able to come back.
    const isReleased = recorded || previous?.id === revision.id;
    this.routed = routedPorts(revision).filter((port) => !isReleased || revision.listens?.includes(port));
    this.watched = watchedPorts(revision);
  }

  private async read(pod: Pod, run: Run, isReady: boolean, signal: AbortSignal): Promise<void> {
    const { scope, revision, expected, routed } = this;
    const sockets = await socketsOf(scope, revision.service, pod, { ports: this.watched, signal });
    const hadOwed = reviewPorts(expected, run.ports).owed.length > 0;
    run.ports = { listening: sockets?.open, loopback: sockets?.loopback, routed };
    const { owed, isOpen, hasStarted } = reviewPorts(expected, run.ports);
    if (hasStarted) run.startedSince ??= performance.now();
    // The gate held the check back until now.
    if (hadOwed && owed.length === 0) run.failingSince = undefined;
    const isServing = owed.length === 0 && isOpen && routed.every((port) => sockets?.open.includes(port));
    // What could not be seen before the pod was ready may be seen then.
    const isSettled = isReady && (isServing || !sockets);
    run.nextLookAt = isSettled ? Number.POSITIVE_INFINITY : performance.now() + LOOK_EVERY_MS;
  }

  /** Adds to the facts of a container that runs. */
  async complete(pod: Pod, facts: InstanceFacts, signal: AbortSignal): Promise<InstanceFacts> {
    const { ready = false, containerID } = mainStatus(pod) ?? {};
    const run = this.runs.get(containerID) ?? { ports: {}, nextLookAt: 0 };
    this.runs.set(containerID, run);
    const isOverdue = this.expected.served.length > 0 && (facts.upMs ?? 0) > LOOK_EVERY_MS;
    // A look from before it was ready says nothing of the ports that it is ready with.
    const isDue = performance.now() >= run.nextLookAt || (ready && !run.wasReady);
    run.wasReady = ready;
    if (this.watched.length > 0 && (ready || isOverdue) && isDue) await this.read(pod, run, ready, signal);
    const now = performance.now();
    const isFailing = this.expected.hasCheck && !ready;
    run.failingSince = isFailing ? (run.failingSince ?? now) : undefined;
    const [startedMs, failingMs] = [now - (run.startedSince ?? now), now - (run.failingSince ?? now)];
    return { ...facts, ...run.ports, health: isFailing ? 'failing' : facts.health, startedMs, failingMs };
  }

  /** A further port may have opened since the first. */
  lookAgainAtSilent(): void {
    for (const run of this.runs.values())
      if (this.watched.some((port) => run.ports.listening?.includes(port) === false)) run.nextLookAt = 0;
  }

  /** The watched ports on which all these pods listen, and the others. Undefined if they were not seen. */
  seenOn(pods: Pod[]): { listening: number[]; silent: number[] } | undefined {
    const runs = pods.map((pod) => this.runs.get(mainStatus(pod)?.containerID));
    const seen = runs.map((run) => run?.ports.listening).filter((open) => open !== undefined);
    if (seen.length === 0) return undefined;
    const listening = this.watched.filter((port) => seen.every((open) => open.includes(port)));
    return { listening, silent: this.watched.filter((port) => !listening.includes(port)) };
  }
}
