import { type DataMount, isFixed, type Port } from '@pctl/core/provider';
import type { Service } from './host';

/** Whether a TCP front holds the service's fixed host ports, so that several containers can stand behind them. */
export function isFronted({ ports, replicas, order, container, job }: Service): boolean {
  const fixed = ports.filter(isFixed);
  const canFront =
    fixed.length > 0 && fixed.every(({ protocol }) => protocol === 'tcp') && !container.networkMode && !job;
  return canFront && replicas.max > 0 && (replicas.max > 1 || order === 'start-first');
}

/** The ports that the service's own containers publish. */
export function directPorts(service: Service): Port[] {
  return isFronted(service) ? service.ports.filter((port) => !isFixed(port)) : service.ports;
}

export function portClaim(port: number, protocol = 'tcp'): string {
  return `port ${port}/${protocol}`;
}

/** Why old and new cannot run side by side, if they cannot. */
export function conflictOf(service: Service, data: DataMount[]): string | undefined {
  const { container, mounts, networks } = service;
  const port = directPorts(service).find(isFixed);
  const bound = mounts.filter((mount) => (mount.type === 'host' || mount.type === 'project') && !mount.readOnly);
  const written = [...data.filter(({ readOnly }) => !readOnly), ...bound][0];
  if (written) return `it writes to ${written.path}`;
  if (container.volumesFrom?.some((from) => !from.endsWith(':ro'))) return "it writes to another container's volumes";
  if (port) return `it holds host port ${port.host}`;
  if (container.macAddress || networks.some((each) => each.ipv4Address || each.ipv6Address || each.macAddress))
    return 'it has a fixed address';
  if (/^(host$|service:|container:)/.test(container.networkMode ?? '')) return 'it shares a network namespace';
  return undefined;
}

/** Why the old containers stop before the new ones start. Undefined: the new ones start first. */
export function stopFirstReason(service: Service, data: DataMount[]): string | undefined {
  const { order, routes, replicas, job } = service;
  if (job) return 'it is a job';
  if (order === 'stop-first') return 'its order is stop-first';
  const wantsOverlap = order === 'start-first' || routes.length > 0 || replicas.max > 1;
  return (
    conflictOf(service, data) ??
    (wantsOverlap ? undefined : 'it stops first, so as never to run twice; start-first avoids the gap')
  );
}
