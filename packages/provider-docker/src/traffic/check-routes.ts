import { canonical, isFixed, type Port, urlOf } from '@pctl/core/provider';
import type Dockerode from 'dockerode';
import type { Host, Service } from '../base/host';
import { urlsOf } from '../containers/config';
import { readRoutes } from './proxy';
import { findProxy, portsOf, wantedPorts } from './proxy-container';

export function tcpPorts(exposed: object | undefined): number[] {
  return Object.keys(exposed ?? {}).flatMap((port) => (port.endsWith('/tcp') ? Number.parseInt(port, 10) : []));
}

/** The ports that a domain without one of its own could mean: the file's, or else the image's. */
function candidatePorts(service: Service, exposed?: object): number[] {
  const declared = [...service.ports, ...service.expose]
    .filter(({ protocol }) => protocol === 'tcp')
    .map(({ container }) => container);
  return [...new Set(declared.length > 0 ? declared : tcpPorts(exposed))];
}

export interface RouteFindings {
  refusals: string[];
  notes: string[];
  /** The host ports that the proxy needs on this service's behalf. */
  ports: Port[];
}

export async function checkRoutes(
  host: Host,
  service: Service,
  services: Service[],
  image?: Dockerode.ImageInspectInfo,
): Promise<RouteFindings> {
  const findings: RouteFindings = { refusals: [], notes: [], ports: [] };
  const fixed = service.ports.filter(isFixed).filter(({ protocol }) => protocol === 'tcp');
  if (service.routes.length + fixed.length === 0) return findings;
  const proxy = await findProxy(host);
  const routed = service.routes.length > 0 ? service : services.find(({ routes }) => routes.length > 0);
  const ports = routed ? wantedPorts(routed, proxy) : portsOf(proxy);
  const clash = (routed || proxy) && fixed.find((port) => Object.values(ports).includes(port.host));
  if (service.routes.length === 0 && !clash) return findings;

  const others = (await readRoutes(host, proxy)).filter(({ stack }) => stack !== host.stack);
  if (clash && (routed || others.length > 0))
    findings.refusals.push(
      service.routes.length > 0
        ? `Port ${clash.host} is the proxy's, which serves the domain of "${service.name}"; remove that port, or give it another`
        : `Port ${clash.host} is the proxy's; give "${service.name}" a domain in its place, or another port`,
    );
  if (service.routes.length === 0) return findings;

  for (const name of new Set(service.routes.map((route) => route.host))) {
    const holder = others.find((row) => row.host === name);
    if (holder)
      findings.refusals.push(
        `The domain ${name} belongs to stack "${holder.stack}" on this host; remove it there first`,
      );
  }
  // The file cannot give a domain twice, but a service that this deploy leaves alone may still have it.
  for (const other of services.filter(({ name, replicas }) => name !== service.name && replicas.max > 0)) {
    const shared = other.routes.find((theirs) =>
      service.routes.some((own) => own.host === theirs.host && own.path === theirs.path),
    );
    if (shared && service.replicas.max > 0)
      findings.refusals.push(
        `"${other.name}" still has ${urlOf(shared)}; deploy that too, or if it has left the file, pass --remove-orphans`,
      );
  }
  const current = portsOf(proxy);
  if (others[0] && canonical(ports) !== canonical(current)) {
    findings.refusals.push(
      `The proxy is shared with stack "${others[0].stack}", on ports ${current.http} and ${current.https}; use those, or name none`,
    );
  }
  const candidates = candidatePorts(service, image?.Config.ExposedPorts);
  if (candidates.length > 1 && !candidates.includes(80) && service.routes.some(({ port }) => !port)) {
    findings.refusals.push(
      `It has the ports ${candidates.join(', ')}; say which the domain means, as in domain: {host: ${service.routes[0]?.host}, port: ${candidates[0]}}`,
    );
  }
  findings.notes.push(
    `public: ${urlsOf(service).join(', ')}, through the proxy on ports ${ports.http} and ${ports.https}`,
  );
  findings.ports = Object.values(ports).map((port) => ({ container: 0, host: port, protocol: 'tcp' }));
  return findings;
}
