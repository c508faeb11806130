import type { V1Container, V1Probe } from '@kubernetes/client-node';
import { type Health, SILENT_PORT_MS } from '@pctl/core/provider';
import { detailsOf } from './image';
import { literal } from './meta';
import { firstPort, type Reachable } from './network';
import { AWAIT_PORTS } from './port-scripts';
import { AWAIT_PORT } from './scripts';

/** How long a declared port may stay silent before a service with no check counts as ready all the same. */
export const SILENT_SECONDS = SILENT_PORT_MS / 1000;

/** A startup probe that gave up would restart the container. Giving up is for the deploy to do. */
const NEVER = 1_000_000;

/** What a pod's startup probe waits for, beyond the usual. Only for an image with a shell. */
export interface Gate {
  /** `needed` of these must listen, however long that takes, so that the old pods serve until then. */
  ports?: number[];
  needed?: number;
  /** It sets up a new volume, and may listen on no port for this long. */
  seconds?: number;
}

export interface Check {
  command: string[];
  intervalSeconds: number;
  timeoutSeconds: number;
  startSeconds: number;
  retries: number;
  restarts: boolean;
}

/** The service's check, with what is absent taken from the image and then from Docker's defaults. */
export function checkOf({ service, image }: Reachable): Check | undefined {
  if (service.health === false || service.job) return undefined;
  const setting = <Key extends keyof Omit<Health, 'onFailure'>>(key: Key): Health[Key] =>
    (service.health || undefined)?.[key] ?? (detailsOf(image).built?.health as Health | undefined)?.[key];
  const command = setting('command');
  if (!command) return undefined;
  return {
    command: typeof command === 'string' ? ['sh', '-c', command] : command,
    intervalSeconds: Math.ceil((setting('intervalMs') || 30_000) / 1000),
    timeoutSeconds: Math.ceil((setting('timeoutMs') || 30_000) / 1000),
    startSeconds: Math.ceil((setting('startPeriodMs') ?? 0) / 1000),
    retries: setting('retries') || 3,
    restarts: service.health?.onFailure === 'restart',
  };
}

/** Whether the file declares a TCP port. */
export function awaitsPort({ service }: Reachable): boolean {
  const isDeclared = [...service.ports, ...service.expose].some(({ protocol }) => protocol === 'tcp');
  return !service.job && (isDeclared || service.routes.length > 0);
}

function startup(command: string[], timeoutSeconds: number): V1Probe {
  return { exec: { command: literal(command) }, periodSeconds: 1, timeoutSeconds, failureThreshold: NEVER };
}

/** With `init`, the first process is the pod's own, which is older than the container by the time of the pull. */
function afterPort({ service }: Reachable, gate: Gate | undefined, seconds: number, command: string[]): string[] {
  const words = gate?.ports
    ? [AWAIT_PORTS, 'sh', `${gate.needed}`, gate.ports.join(' ')]
    : [AWAIT_PORT, 'sh', `${gate?.seconds ?? seconds}`, service.container.init ? '1' : '0'];
  return ['/bin/sh', '-c', ...words, ...command];
}

export function probesOf(
  reachable: Reachable,
  gate?: Gate,
): Pick<V1Container, 'startupProbe' | 'readinessProbe' | 'livenessProbe'> {
  const check = checkOf(reachable);
  const { shell } = detailsOf(reachable.image);
  if (!check) {
    if (!awaitsPort(reachable) && !gate) return {};
    const byKubelet = { tcpSocket: { port: firstPort(reachable) }, periodSeconds: 1, failureThreshold: NEVER };
    return { startupProbe: shell ? startup(afterPort(reachable, gate, SILENT_SECONDS, []), 5) : byKubelet };
  }
  const { command, intervalSeconds, timeoutSeconds, retries } = check;
  const probe = {
    exec: { command: literal(command) },
    periodSeconds: intervalSeconds,
    timeoutSeconds,
    failureThreshold: retries,
  };
  return {
    // Database images pass their check while a temporary server initialises, so a pass that comes before Docker
    // would have asked counts only once a port listens.
    startupProbe: shell
      ? startup(afterPort(reachable, gate, intervalSeconds, command), timeoutSeconds)
      : { ...startup(command, timeoutSeconds), initialDelaySeconds: intervalSeconds },
    readinessProbe: probe,
    livenessProbe: check.restarts ? probe : undefined,
  };
}
