import { hostsOf, isFixed, type Objections, portsCollide } from '@pctl/core/provider';
import type { Service } from '../base/host';
import { containerName } from '../base/names';
import { isFronted } from '../base/strategy';

function refusalsOf(service: Service, services: Service[]): string[] {
  const { name, ports, replicas, routes, container, networks } = service;
  const refusals = hostsOf(service)
    .filter((host) => !services.some((other) => other.name === host && other.replicas.max > 0))
    .map((host) => `"${name}" shares a namespace or volumes with "${host}", which must then run on the same engine`);
  if (replicas.max > 1 && ports.some(isFixed) && !isFronted(service)) {
    refusals.push(
      `The replicas of "${name}" cannot share a fixed host port, unless it is a TCP port of a service on a network`,
    );
  }
  if (replicas.max > 1 && networks.some((each) => each.ipv4Address || each.ipv6Address)) {
    refusals.push(`The replicas of "${name}" cannot share a fixed address`);
  }
  if (routes.length > 0 && container.networkMode)
    refusals.push(`"${name}" has a domain, so it cannot have a network mode`);
  return refusals;
}

/** What cannot work on any engine. */
export function validateServices(services: Service[]): Objections {
  const refusals = services.flatMap((service) => refusalsOf(service, services));
  const holders = new Map<string, Service[]>();
  const claim = (thing: string, service: Service, collides: (other: Service) => boolean = () => true): void => {
    const others = holders.get(thing) ?? [];
    const rival = others.find((other) => other !== service && collides(other));
    if (rival) refusals.push(`"${rival.name}" and "${service.name}" both want ${thing}`);
    holders.set(thing, [...others, service]);
  };
  for (const service of services.filter(({ replicas }) => replicas.max > 0)) {
    for (let replica = 1; replica <= service.replicas.max; replica++)
      claim(`the container name ${containerName(service, replica)}`, service);
    for (const { host, path } of service.routes) claim(`the domain ${host}${path === '/' ? '' : path}`, service);
    for (const port of service.ports.filter(isFixed)) {
      claim(`host port ${port.host}`, service, (other) => other.ports.some((each) => portsCollide(each, port)));
    }
  }
  return { refusals: [...new Set(refusals)] };
}
