import type { V1ServicePort } from '@kubernetes/client-node';
import { groupBy, type Image, namedPorts, type Port, type Route } from '@pctl/core/provider';
import { type Manifest, manifest } from '../api/kinds';
import { isDnsName, nameOf, objectName, uniqueName } from '../base/names';
import { detailsOf } from './image';
import { type ClusterService, metadataOf, serviceLabels, unlessEmpty } from './meta';

const HTTP: Port = { container: 80, protocol: 'tcp' };

/** Of web servers, databases and queues. Their images expose them, so that Compose files seldom do. */
export const USUAL_PORTS = [
  80, 443, 1433, 3000, 3306, 5000, 5432, 5672, 6379, 8000, 8080, 9000, 9092, 9200, 11211, 27017,
];

export interface Reachable {
  service: ClusterService;
  image?: Image;
}

export function containerPorts({ service, image }: Reachable): Port[] {
  const routed = service.routes.flatMap(({ port }): Port[] => (port ? [{ container: port, protocol: 'tcp' }] : []));
  const all = [...service.ports, ...service.expose, ...routed, ...(detailsOf(image).built?.exposed ?? [])];
  return [
    ...new Map(all.map(({ container, protocol }) => [`${container}/${protocol}`, { container, protocol }])).values(),
  ];
}

function servicePorts(ports: Port[]): V1ServicePort[] {
  const all = ports.map(({ container, protocol, host = container }) => ({
    name: `${protocol}-${host}`,
    port: host,
    targetPort: container,
    protocol: protocol.toUpperCase(),
  }));
  return [...new Map(all.map((port) => [port.name, port])).values()];
}

/** A port that is bound to the loopback address on Docker was never meant to be public. */
export function publicPorts({ options, ports }: ClusterService): Port[] {
  const isAsked = (options.serviceType ?? 'ClusterIP') !== 'ClusterIP';
  return isAsked ? ports.filter(({ address = '' }) => !/^(127\.|::1$)/.test(address)) : [];
}

function mainService(service: ClusterService): Manifest<'Service'> {
  const open = publicPorts(service);
  const ports = unlessEmpty(servicePorts(open.length > 0 ? open : service.ports));
  return manifest('Service', metadataOf(service), {
    spec: {
      type: open.length > 0 ? service.options.serviceType : 'ClusterIP',
      clusterIP: ports ? undefined : 'None',
      selector: serviceLabels(service),
      ports,
    },
  });
}

/** The Service whose address stands for a name in hosts files. */
export function standInName(name: string): string {
  return uniqueName(name);
}

export function standInOf(
  service: Pick<ClusterService, 'stack' | 'id'>,
  name: string,
  ports: Port[],
): Manifest<'Service'> {
  const usual = USUAL_PORTS.map((container): Port => ({ container, protocol: 'tcp' }));
  return manifest('Service', metadataOf(service, standInName(name)), {
    spec: {
      type: 'ClusterIP',
      // A health check may call the service by this very name.
      publishNotReadyAddresses: true,
      selector: serviceLabels(service),
      ports: servicePorts(unlessEmpty(ports) ?? usual),
    },
  });
}

/**
 * A headless Service gives the pods' own addresses, so every port works. As on Docker, the name resolves from the
 * moment that a container starts: programs look up their own name, and their neighbours', before they are healthy.
 */
function nameService(reachable: Reachable, name: string): Manifest<'Service'> {
  const { service } = reachable;
  if (!isDnsName(name)) return standInOf(service, name, containerPorts(reachable));
  return manifest('Service', metadataOf(service, name), {
    spec: { type: 'ClusterIP', clusterIP: 'None', publishNotReadyAddresses: true, selector: serviceLabels(service) },
  });
}

export function firstPort(reachable: Reachable): number {
  return (containerPorts(reachable).find(({ protocol }) => protocol === 'tcp') ?? HTTP).container;
}

function routedPort(reachable: Reachable, route: Route): number {
  return route.port ?? firstPort(reachable);
}

export function routedPorts(reachable: Reachable): number[] {
  return [...new Set(reachable.service.routes.map((route) => routedPort(reachable, route)))];
}

/** The ports that a rollout and `status` look at. */
export function watchedPorts(reachable: Reachable): number[] {
  return namedPorts(reachable.service, routedPorts(reachable));
}

function ingressObjects(reachable: Reachable, main: Manifest<'Service'>): Manifest[] {
  const { service } = reachable;
  const { routes, options } = service;
  if (routes.length === 0) return [];
  const targets = routes.map((route) => routedPort(reachable, route));
  const portOf = ({ spec }: Manifest<'Service'>, target: number): number | undefined =>
    spec?.ports?.find(({ targetPort, protocol }) => targetPort === target && protocol === 'TCP')?.port;
  // A port that only a domain leads to stays out of the main Service, which may be public.
  const backend = targets.every((target) => portOf(main, target))
    ? main
    : manifest('Service', metadataOf(service, nameOf(service, 'http')), {
        spec: {
          type: 'ClusterIP',
          selector: serviceLabels(service),
          ports: servicePorts(targets.map((container) => ({ container, protocol: 'tcp' }))),
        },
      });
  const secured = [...new Set(routes.filter(({ tls }) => tls).map(({ host }) => host))];
  const ingress = manifest('Ingress', metadataOf(service, undefined, options.ingress?.annotations), {
    spec: {
      ingressClassName: options.ingress?.class,
      tls: unlessEmpty(
        secured.map((host) => ({ hosts: [host], secretName: options.ingress?.tlsSecret ?? objectName(`${host}-tls`) })),
      ),
      rules: [...groupBy(routes, ({ host }) => host)].map(([host, some]) => ({
        host,
        http: {
          paths: some.map((route) => ({
            path: route.path,
            pathType: 'Prefix',
            backend: {
              service: { name: backend.metadata.name, port: { number: portOf(backend, routedPort(reachable, route)) } },
            },
          })),
        },
      })),
    },
  });
  return backend === main ? [ingress] : [backend, ingress];
}

export function networkObjects(reachable: Reachable): Manifest[] {
  const { service } = reachable;
  const main = mainService(service);
  const names = (service.options.names ?? []).map((name) => nameService(reachable, name));
  return [main, ...names, ...ingressObjects(reachable, main)];
}

/** What an Ingress holds, each as a host with its path. Other objects hold none. */
export function domainsOf(object: Manifest): string[] {
  return ((object.kind === 'Ingress' && object.spec?.rules) || []).flatMap(({ host, http }) =>
    (http?.paths ?? []).map(({ path = '/' }) => `${host}${path === '/' ? '' : path}`),
  );
}
