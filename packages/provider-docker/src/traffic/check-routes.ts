import { canonical, type Diagnostic, isFixed, type Port, urlOf } from '@pctl/core/provider';
import type Dockerode from 'dockerode';
import type { Host, Service } from '../base/host';
import { refusals } from '../base/refusals';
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
  refusals: Diagnostic[];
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
      refusals.proxyPort({ port: clash.host, service: service.name, hasDomain: service.routes.length > 0 }),
    );
  if (service.routes.length === 0) return findings;

  for (const name of new Set(service.routes.map((route) => route.host))) {
    const holder = others.find((row) => row.host === name);
    if (holder) findings.refusals.push(refusals.domainTaken({ domain: name, stack: holder.stack }));
  }
  // The file cannot give a domain twice, but a service that this deploy leaves alone may still have it.
  for (const other of services.filter(({ name, replicas }) => name !== service.name && replicas.max > 0)) {
    const shared = other.routes.find((theirs) =>
      service.routes.some((own) => own.host === theirs.host && own.path === theirs.path),
    );
    if (shared && service.replicas.max > 0)
      findings.refusals.push(refusals.domainStillHeld({ other: other.name, url: urlOf(shared) }));
  }
  const current = portsOf(proxy);
  if (others[0] && canonical(ports) !== canonical(current)) {
    findings.refusals.push(refusals.proxyShared({ stack: others[0].stack, ...current }));
  }
  const candidates = candidatePorts(service, image?.Config.ExposedPorts);
  if (candidates.length > 1 && !candidates.includes(80) && service.routes.some(({ port }) => !port)) {
    findings.refusals.push(refusals.domainPortUnclear({ domain: service.routes[0]?.host, ports: candidates }));
  }
  findings.notes.push(
    `public: ${urlsOf(service).join(', ')}, through the proxy on ports ${ports.http} and ${ports.https}`,
  );
  findings.ports = Object.values(ports).map((port) => ({ container: 0, host: port, protocol: 'tcp' }));
  return findings;
}
