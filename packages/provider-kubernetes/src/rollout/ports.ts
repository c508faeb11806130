import { owedPorts } from '@pctl/core/provider';
import type { Manifest } from '../api/kinds';
import type { Scope } from '../cluster/scope';
import type { ClusterRevision } from '../manifests/meta';
import { promisedPorts, routedPorts } from '../manifests/network';
import { SILENT_SECONDS } from '../manifests/probes';
import { type Sockets, socketsOf } from '../pods/sockets';
import { mainStatus, upMsOf, type Verdict } from '../pods/verdict';

type Pod = Manifest<'Pod'>;

export interface Promised {
  declared: number[];
  /** Those of them that a domain leads to. */
  routed: number[];
  /** Those on which the version before listened. */
  served: number[];
  /** The undeclared ones that it had open, such as a debugger's. They do not show that a start is over. */
  incidental: number[];
  /** For how long its check may fail. Absent: it has none. */
  unhealthyMs?: number;
}

const SILENT_MS = SILENT_SECONDS * 1000;
const LOOK_EVERY_MS = 3000;

const named = (ports: number[]): string => `port ${ports.join(' or ')}`;

/** The ports that are worth a wait and a warning: all if none listens, and those of its domains. */
function missedOf({ declared, routed }: Promised, open: number[]): number[] {
  return declared.some((port) => open.includes(port)) ? routed.filter((port) => !open.includes(port)) : declared;
}

/** What holds back a container that runs. Undefined if its ports do not. Pure. */
export function judgePorts(
  promised: Promised,
  { open, loopback }: Sockets,
  { ready, upMs }: { ready: boolean; upMs: number },
): Verdict | undefined {
  const owed = owedPorts(promised.declared, promised.served, open);
  if (owed.length === 0) {
    const missed = missedOf(promised, open);
    const isEarly = ready && missed.length > 0 && upMs < SILENT_MS;
    return isEarly ? { stage: 'started', waitingFor: `${named(missed)} to listen` } : undefined;
  }
  const waiting: Verdict = { stage: 'started', waitingFor: `${named(owed)} to listen` };
  const shy = owed.filter((port) => loopback.includes(port));
  const hasStarted = ready || shy.length > 0 || open.some((port) => !promised.incidental.includes(port));
  // A slow start has the whole timeout, unless a check says how long it may take.
  if (!hasStarted && promised.unhealthyMs === undefined) return waiting;
  let why = `does not listen on ${named(owed)}`;
  if (shy.length > 0) why = `listens on ${named(shy)} only at 127.0.0.1; bind it to 0.0.0.0`;
  else if (open.length > 0) why += `, but on ${open.join(' and ')}`;
  return { ...waiting, trouble: { key: 'ports', why, patienceMs: Math.max(SILENT_MS, promised.unhealthyMs ?? 0) } };
}

/** Follows the ports of a workload's new pods. */
export class PortWatch {
  private readonly promised: Promised;
  /** By container. One whose ports are settled is not looked at again. */
  private readonly sights = new Map<string | undefined, { sockets?: Sockets; at: number; isSettled: boolean }>();

  constructor(
    private readonly scope: Scope,
    private readonly revision: ClusterRevision,
    known: Pick<Promised, 'served' | 'incidental' | 'unhealthyMs'>,
  ) {
    this.promised = { ...known, declared: promisedPorts(revision), routed: routedPorts(revision) };
  }

  async judge(pod: Pod, signal: AbortSignal): Promise<Verdict | undefined> {
    const { scope, promised } = this;
    const { ready = false, containerID, state } = mainStatus(pod) ?? {};
    const upMs = upMsOf(pod, scope.api.connection.now());
    const isOverdue = promised.served.length > 0 && upMs > LOOK_EVERY_MS;
    if (promised.declared.length === 0 || !state?.running || !(ready || isOverdue)) return undefined;
    let sight = this.sights.get(containerID);
    if (!sight || (!sight.isSettled && performance.now() - sight.at > LOOK_EVERY_MS)) {
      const sockets = await socketsOf(scope, this.revision.service, pod, { ports: promised.declared, signal });
      sight = { sockets, at: performance.now(), isSettled: false };
      this.sights.set(containerID, sight);
    }
    const verdict = sight.sockets && judgePorts(promised, sight.sockets, { ready, upMs });
    // What could not be seen before the pod was ready may be seen now.
    if (ready && !verdict) sight.isSettled = true;
    return verdict;
  }

  /** A further port may have opened since the first. */
  lookAgainAtSilent(): void {
    for (const [id, { sockets }] of this.sights)
      if (sockets && this.promised.declared.some((port) => !sockets.open.includes(port))) this.sights.delete(id);
  }

  /** The declared ports on which all these pods listen, the others, and those worth a warning. Undefined if they were not seen. */
  findings(pods: Pod[]): { listening: number[]; silent: number[]; missed: number[] } | undefined {
    const seen = pods.flatMap((pod) => this.sights.get(mainStatus(pod)?.containerID)?.sockets ?? []);
    if (seen.length === 0) return undefined;
    const { declared } = this.promised;
    const listening = declared.filter((port) => seen.every(({ open }) => open.includes(port)));
    const silent = declared.filter((port) => !listening.includes(port));
    return { listening, silent, missed: missedOf(this.promised, listening) };
  }
}
