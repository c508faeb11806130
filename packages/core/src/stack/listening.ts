import type { Service } from './model';

/** The TCP ports on which the file says that a service listens. */
export function declaredPorts({ ports, expose }: Pick<Service, 'ports' | 'expose'>): number[] {
  const tcp = [...ports, ...expose].filter(({ protocol }) => protocol === 'tcp');
  return [...new Set(tcp.map((port) => port.container))];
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
