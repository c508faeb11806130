import { owedPorts } from '@pctl/core/provider';

/** What the file and the image say about a container. */
export interface Expectations {
  job: boolean;
  hasCheck: boolean;
  /** The TCP ports that the file declares. */
  ports: number[];
  /** The file declares some port, of any protocol. */
  hasPorts: boolean;
  /** The TCP ports that the container exposes, its image's among them. */
  exposed: number[];
  /** For each of its domains, the port if the file names one. */
  routes: (number | undefined)[];
  /** It takes the place of a running container. */
  replacing: boolean;
  /** The ports on which the version before it listened: of those that the file names, if it names any. */
  served: number[];
  /** The ports of its image's `EXPOSE`, unless a domain finds its port for itself or the command has changed. */
  imagePorts: number[];
  /** The ports that the version before it had open, and that neither the file nor the image names. */
  incidental: number[];
  /** It runs its image's own program, so that the image's `EXPOSE` is about it. */
  runsImage: boolean;
  /** It starts on a new volume: `database` if the image declares a `VOLUME` and it runs the image's program. */
  setUp?: 'database' | 'other';
}

/** One look at a container. */
export interface Sight {
  state: 'running' | 'restarting' | 'exited';
  exitCode: number;
  outOfMemory: boolean;
  /** Since the deploy began to watch it. */
  restarts: number;
  upMs: number;
  /** Its TCP ports that listen beyond loopback. Undefined if they cannot be seen. */
  listening?: number[];
  /** Those that listen on loopback alone. */
  loopback: number[];
  /** Those that listen on some of its addresses, and not on all that must answer. */
  narrow: number[];
  /** For how long it has listened in a way that shows its start to be over: see `hasStarted`. */
  startedMs: number;
  /** The engine's own verdict. */
  health?: string;
  /** For how long the engine has called it healthy. */
  healthyMs: number;
  /** Our own run of the check has passed, begun after a port listened. */
  passed: boolean;
}

export type Verdict =
  { is: 'waiting'; for: string } | { is: 'serving' | 'finished'; warning?: string } | { is: 'failed'; why: string };

export const SETTLE_MS = 2000;
const SILENT_PORT_MS = 30_000;
/** Shorter, since a worker often shares its image, and so its EXPOSE, with a server. */
const SILENT_IMAGE_PORT_MS = 10_000;
const RECOVERY_MS = 40_000;
const MOST_RESTARTS = 3;

export function listens({ ports, routes }: Expectations, listening: number[] | undefined): boolean {
  return (listening ?? []).some((port) => ports.length === 0 || ports.includes(port) || routes.includes(port));
}

export function declaredOf({ ports, routes }: Pick<Expectations, 'ports' | 'routes'>): number[] {
  return [...new Set([...ports, ...routes.flatMap((port) => port ?? [])])];
}

type Ports = Pick<Sight, 'listening' | 'loopback'>;

/** The ports that others rely on. Where the file names none, an old port counts if the image still names it, or if it has moved to loopback. */
function reliedOn(expected: Expectations, { loopback }: Ports): number[] {
  const declared = declaredOf(expected);
  if (declared.length > 0) return declared;
  return expected.served.filter((port) => loopback.includes(port) || expected.imagePorts.includes(port));
}

/** The ports that worked before the update, and do not now. */
export function owed(expected: Expectations, ports: Ports): number[] {
  return ports.listening ? owedPorts(reliedOn(expected, ports), expected.served, ports.listening) : [];
}

/** It has opened a port that others rely on, if only on loopback, or a new one. A debugger's or JMX's port says nothing. */
export function hasStarted(expected: Expectations, ports: Ports): boolean {
  const { listening = [], loopback } = ports;
  return (
    reliedOn(expected, ports).some((port) => listening.includes(port) || loopback.includes(port)) ||
    listening.some((port) => !expected.incidental.includes(port))
  );
}

/** A slow start has the whole timeout. One that is over, and has left a port silent, has failed. */
function judgeOwed(expected: Expectations, sight: Sight): Verdict | undefined {
  const silent = owed(expected, sight);
  if (silent.length === 0) return undefined;
  const ports = `port ${silent.join(' or ')}`;
  if (Math.max(sight.startedMs, sight.healthyMs) < SILENT_PORT_MS || expected.setUp === 'database')
    return { is: 'waiting', for: `${ports} to listen` };
  if (silent.some((port) => sight.loopback.includes(port)))
    return { is: 'failed', why: `listens on ${ports} at 127.0.0.1 only; bind 0.0.0.0` };
  const others = sight.listening?.length ? `, but on ${sight.listening.join(' and ')}` : '';
  const advice = declaredOf(expected).length === 0 ? '; if that is meant, name the new port under expose' : '';
  return { is: 'failed', why: `does not listen on ${ports}${others}${advice}` };
}

/** How long a port that has never listened is waited for. A database listens on none while it sets itself up. */
function patienceOf({ ports, exposed, hasCheck, runsImage, setUp }: Expectations): number {
  if (ports.length + exposed.length === 0) return 0;
  if (setUp === 'database') return Number.POSITIVE_INFINITY;
  if (ports.length > 0 || setUp) return SILENT_PORT_MS;
  return hasCheck || runsImage ? SILENT_IMAGE_PORT_MS : 0;
}

/** The verdict on a container that has ended or fallen ill. Undefined while it runs well. */
export function judgeState(
  expected: Expectations,
  { state, exitCode, outOfMemory, restarts, health }: Sight,
): Verdict | undefined {
  const ending = outOfMemory ? 'ran out of memory' : `exited with status ${exitCode}`;
  if (state === 'exited') {
    if (exitCode !== 0) return { is: 'failed', why: ending };
    if (expected.job) return { is: 'finished' };
    if (expected.hasPorts || expected.hasCheck || expected.replacing)
      return { is: 'failed', why: `${ending}, and is not declared as a job` };
    return { is: 'finished', warning: 'exited with status 0; if it is meant to, declare it with job: true' };
  }
  if (restarts >= MOST_RESTARTS) {
    const hint = exitCode === 0 ? ' (declare it with job: true if it is meant to end)' : '';
    return { is: 'failed', why: `keeps restarting${state === 'restarting' ? `: it ${ending}${hint}` : ''}` };
  }
  if (state === 'restarting') return { is: 'waiting', for: 'it to restart' };
  return health === 'unhealthy' && !expected.job ? { is: 'failed', why: 'is unhealthy' } : undefined;
}

/** The ports that a domain without one of its own could mean. An image's `EXPOSE` is only a hint, and often outdated. */
function likelyPorts(
  { ports, exposed }: Expectations,
  { listening, upMs }: Pick<Sight, 'listening' | 'upMs'>,
): number[] {
  if (ports.length > 0) return ports;
  if (!listening) return exposed;
  const open = exposed.filter((port) => listening.includes(port));
  if (open.length > 0) return open;
  return listening.length === 0 || (exposed.length > 0 && upMs < SILENT_IMAGE_PORT_MS) ? exposed : listening;
}

/** The port behind each domain: the one that it names, else the service's only one, else 80. */
export function routedPorts(expected: Expectations, sight: Pick<Sight, 'listening' | 'upMs'>): number[] {
  const [only = 80, ...more] = likelyPorts(expected, sight);
  return expected.routes.map((port) => port ?? (more.length === 0 ? only : 80));
}

/** A domain must never lead to a port on which nothing listens, however long that takes. */
function judgeRoutes(expected: Expectations, sight: Sight): Verdict | undefined {
  const { listening } = sight;
  const narrow = routedPorts(expected, sight).find((port) => sight.narrow.includes(port));
  if (narrow) {
    const why = `listens on port ${narrow} at only one of its addresses, which the proxy may not reach; bind 0.0.0.0 (for Next.js, set HOSTNAME to 0.0.0.0)`;
    return { is: 'failed', why };
  }
  const silent = listening && routedPorts(expected, sight).find((port) => !listening.includes(port));
  if (!silent) return undefined;
  if (listening.length > 0 && sight.upMs > SILENT_PORT_MS) {
    const why = `listens on ${listening.join(' and ')}, but its domain leads to port ${silent}; name the port, as in domain: {host: …, port: ${listening[0]}}`;
    if (!expected.routes.includes(silent) && !expected.ports.includes(silent)) return { is: 'failed', why };
  }
  const isKnown = expected.routes.includes(silent) || likelyPorts(expected, sight).length > 0;
  return { is: 'waiting', for: `${isKnown ? `port ${silent}` : 'a port'} to listen, beyond 127.0.0.1, for its domain` };
}

/** Whether a container serves yet. Pure. */
export function judge(expected: Expectations, sight: Sight): Verdict {
  // A check over TCP cannot pass during the set-up, and the engine takes until its next one to notice the end.
  const isExcused =
    expected.setUp === 'database' && sight.health === 'unhealthy' && sight.listening && sight.startedMs < RECOVERY_MS;
  if (isExcused) {
    const early = judgeState(expected, { ...sight, health: undefined });
    return early ?? { is: 'waiting', for: sight.listening?.length ? 'its health check' : 'its set-up to end' };
  }
  const early = judgeState(expected, sight);
  if (early) return early;
  if (expected.job) return { is: 'waiting', for: 'the job to end' };
  const unreached = judgeOwed(expected, sight) ?? judgeRoutes(expected, sight);
  if (unreached) return unreached;
  const ports = declaredOf(expected);
  const isOpen = listens(expected, sight.listening);
  if (isOpen && (sight.passed || !expected.hasCheck)) return { is: 'serving' };
  if (expected.hasCheck && sight.health !== 'healthy') return { is: 'waiting', for: 'its health check' };
  if (isOpen) return { is: 'serving' };

  const port = ports.length > 0 ? `port ${ports.join(' or ')}` : 'a port';
  const patienceMs = sight.listening ? patienceOf(expected) : 0;
  if ((expected.hasCheck ? sight.healthyMs : sight.upMs) < patienceMs)
    return { is: 'waiting', for: `${port} to listen` };
  if (!expected.hasCheck && sight.upMs < SETTLE_MS) return { is: 'waiting', for: 'it to stay up' };
  if (ports.length === 0) return { is: 'serving' };
  if (!sight.listening) return { is: 'serving', warning: `could not see whether anything listens on ${port}` };
  const isBound = ports.some((each) => sight.loopback.includes(each));
  const warning = isBound
    ? `it listens on ${port} at 127.0.0.1 only, where nothing else can reach it; bind 0.0.0.0`
    : `nothing listens on ${port} after ${patienceMs / 1000} s`;
  return { is: 'serving', warning };
}
