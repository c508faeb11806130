import { declaredPorts } from '../stack/listening';
import type { Service } from '../stack/model';
import type { Expectations, PortFacts } from './facts';

/** The TCP ports that the file names for a service that keeps running, and any others that its domains lead to. */
export function namedPorts(
  service: Pick<Service, 'job' | 'ports' | 'expose' | 'routes'>,
  routed: number[] = [],
): number[] {
  if (service.job) return [];
  return [...new Set([...declaredPorts(service), ...service.routes.flatMap(({ port }) => port ?? []), ...routed])];
}

/** The ports on which a service is known to have listened: a stored revision's own, and otherwise the live release's. */
export function servedPorts(
  revision: { listens?: number[] },
  { recorded, previous }: { recorded: boolean; previous?: { listens?: number[] } },
): number[] {
  return (recorded ? revision : previous)?.listens ?? [];
}

/**
 * The declared ports whose silence fails an update. `served` are those on which the version before it listened. A port
 * that never listened is no loss: files declare ports for debuggers, and for workers that share a server's settings.
 */
export function owedPorts(declared: number[], served: number[], listening: number[]): number[] {
  const kept = declared.filter((port) => served.includes(port));
  if (kept.length > 0) return kept.filter((port) => !listening.includes(port));
  // Every port has a new number, so any one of them will do.
  return served.length > 0 && !declared.some((port) => listening.includes(port)) ? declared : [];
}

export interface PortReview {
  /** The ports that worked before the update, and do not now. */
  owed: number[];
  /** One of the named ports listens, or any port if none is named. */
  isOpen: boolean;
  /** It has opened a port that others rely on, if only on loopback, or a new one. A debugger's or JMX's port says nothing. */
  hasStarted: boolean;
}

export function reviewPorts(expected: Expectations, { listening, loopback = [] }: PortFacts): PortReview {
  const { named, served, implied, incidental } = expected;
  if (!listening) return { owed: [], isOpen: false, hasStarted: false };
  // Where the file names no port, an old one counts if it is still implied, or if it has moved to loopback.
  const reliedOn =
    named.length > 0 ? named : served.filter((port) => implied.includes(port) || loopback.includes(port));
  const isBound = (port: number): boolean => listening.includes(port) || loopback.includes(port);
  return {
    owed: owedPorts(reliedOn, served, listening),
    isOpen: listening.some((port) => named.length === 0 || named.includes(port)),
    hasStarted: reliedOn.some(isBound) || listening.some((port) => !incidental.includes(port)),
  };
}
