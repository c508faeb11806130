import type { Service } from './host';

const TEMPORARY = /_pctl-(old|new)-[0-9a-f]+$/;

export function containerName({ id, container, replicas }: Service, replica: number): string {
  return container.name ?? (replicas.max > 1 ? `${id}-${replica}` : id);
}

export function containerNames(service: Service): string[] {
  return Array.from({ length: service.replicas.max }, (_, index) => containerName(service, index + 1));
}

/** The name of a container that is waiting to take its place (`new`), or was set aside until the commit (`old`). */
export function temporaryName(name: string, stage: 'old' | 'new', suffix: string): string {
  return `${name.replace(TEMPORARY, '')}_pctl-${stage}-${suffix.slice(0, 12)}`;
}

export function isTemporary(name: string): boolean {
  return TEMPORARY.test(name);
}

export function permanentName(name: string): string {
  return name.replace(TEMPORARY, '');
}

/** Joins one stack's routed services to the proxy, and to nothing else. */
export function edgeNetworkName(stack: string): string {
  return `pctl-edge.${stack}`;
}

/** What other services call it, on any of its networks. */
export function namesOf({ name, networks }: Service): string[] {
  return [...new Set([name, ...networks.flatMap(({ aliases = [] }) => aliases)])];
}
