import { type DataMount, type Diagnostic, isFixed, type Port, stopFirstReason } from '@pctl/core/provider';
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

/** Why the old containers stop before the new ones start. Undefined: the new ones start first. */
export function gapOf(service: Service, data: DataMount[]): Diagnostic | undefined {
  const { container, mounts, networks, routes } = service;
  return stopFirstReason(service, {
    data: [...data, ...mounts.filter(({ type }) => type === 'project')],
    balanced: routes.length > 0,
    hostPort: directPorts(service).find(isFixed)?.host,
    fixedAddress:
      [container, ...networks].some((each) => each.macAddress) ||
      networks.some((each) => each.ipv4Address || each.ipv6Address),
    sharedNetwork: /^(host$|service:|container:)/.test(container.networkMode ?? ''),
  });
}
