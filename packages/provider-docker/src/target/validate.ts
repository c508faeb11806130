import {
  canonical,
  type Diagnostic,
  distinctBy,
  hostsOf,
  isFixed,
  type Objections,
  portsCollide,
} from '@pctl/core/provider';
import type { Service } from '../base/host';
import { containerNames } from '../base/names';
import { refusals } from '../base/refusals';
import { isFronted } from '../base/strategy';
import { uncertifiedWildcards } from '../traffic/proxy/check-routes';

function refusalsOf(service: Service, running: Service[]): Diagnostic[] {
  const { ports, replicas, routes, container, networks } = service;
  const about = { service: service.name };
  const found = hostsOf(service)
    .filter((other) => !running.some(({ name }) => name === other))
    .map((other) => refusals.hostElsewhere({ ...about, other }));
  if (replicas.max > 1 && ports.some(isFixed) && !isFronted(service)) found.push(refusals.replicasSharePort(about));
  if (replicas.max > 1 && networks.some((each) => each.ipv4Address || each.ipv6Address))
    found.push(refusals.replicasShareAddress(about));
  if (routes.length > 0 && container.networkMode) found.push(refusals.domainWithNetworkMode(about));
  return [...found, ...uncertifiedWildcards(service)];
}

const domainsOf = ({ routes }: Service): string[] => routes.map(({ host, path }) => host + (path === '/' ? '' : path));

/** What a service wants that an earlier one of the stack has. */
function clashesOf(service: Service, earlier: Service[]): Diagnostic[] {
  const found: Diagnostic[] = [];
  for (const name of containerNames(service)) {
    const other = earlier.find((each) => containerNames(each).includes(name))?.name;
    if (other) found.push(refusals.sameName({ other, service: service.name, name }));
  }
  for (const domain of domainsOf(service)) {
    const other = earlier.find((each) => domainsOf(each).includes(domain))?.name;
    if (other) found.push(refusals.sameDomain({ other, service: service.name, domain }));
  }
  for (const port of service.ports.filter(isFixed)) {
    const other = earlier.find(({ ports }) => ports.some((each) => portsCollide(each, port)))?.name;
    if (other) found.push(refusals.samePort({ other, service: service.name, port: port.host }));
  }
  return found;
}

/** What cannot work on any engine. */
export function validateServices(services: Service[]): Objections {
  const running = services.filter(({ replicas }) => replicas.max > 0);
  const found = [
    ...services.flatMap((service) => refusalsOf(service, running)),
    ...running.flatMap((service, index) => clashesOf(service, running.slice(0, index))),
  ];
  return { refusals: distinctBy(found, canonical) };
}
