import { type Attachment, type Health, labelsOf, urlOf } from '@pctl/core/provider';
import type Dockerode from 'dockerode';
import type { Revision, Service } from '../base/host';
import { EXPECT, helperLabels, REVISION, userLabels } from '../base/labels';
import { containerName, edgeNetworkName, namesOf } from '../base/names';
import { directPorts, isFronted } from '../base/strategy';
import { type Expectation, LIMITS } from './container';
import { exposedPorts, hostConfigOf, linksOf, portBindings, sharingOf } from './host-config';
import type { MountPlan } from './mounts';

/** Holds the container's pre-stop hooks, since whoever stops it has no release at hand and a label is no place for them. */
export const PRE_STOP = 'PCTL_PRE_STOP';

/** See `Expectation`. */
export type Naming = Pick<Expectation, 'nameInFront' | 'addresses'>;

export interface ContainerSpec extends Naming {
  revision: Revision;
  /** A name or id under which the engine has the revision's image now. */
  image: string;
  replica: number;
  generation: string;
  mounts: MountPlan;
  /** The container id of each service whose namespaces or volumes this one shares. */
  hosts: ReadonlyMap<string, string>;
  /** In place of the service's `logging`. */
  logConfig?: Dockerode.HostConfig['LogConfig'];
  /** For `pctl run`: it takes no traffic, and is no instance of the service. */
  oneOff?: boolean;
}

type Endpoint = Dockerode.EndpointSettings;

export interface ContainerRequest {
  options: Dockerode.ContainerCreateOptions;
  /** By network name. The first is the `NetworkMode` of `options`. */
  endpoints: [string, Endpoint][];
}

function healthOf(health: Health | false | undefined): Dockerode.HealthConfig | undefined {
  if (health === undefined) return undefined;
  if (health === false) return { Test: ['NONE'] };
  const nanoseconds = (ms?: number): number | undefined => ms && ms * 1e6;
  const { command } = health;
  return {
    Test: typeof command === 'string' ? ['CMD-SHELL', command] : command && ['CMD', ...command],
    Interval: nanoseconds(health.intervalMs),
    Timeout: nanoseconds(health.timeoutMs),
    StartPeriod: nanoseconds(health.startPeriodMs),
    StartInterval: nanoseconds(health.startIntervalMs),
    Retries: health.retries,
  };
}

/** The name under which a TCP front reaches one replica. */
export function replicaAlias(generation: string, replica: number): string {
  return `${generation}-${replica}`;
}

function endpointOf(attachment: Attachment, spec: ContainerSpec): Endpoint {
  const { revision, replica, generation, oneOff, nameInFront, addresses } = spec;
  const { service } = revision;
  const Links = linksOf(service.container);
  if (oneOff) return { Links };
  const { ipv6Address, linkLocalIps, interfaceName, driverOptions, aliases = [] } = attachment;
  const ipv4Address = nameInFront ? undefined : (attachment.ipv4Address ?? addresses?.[attachment.network.name]);
  // `{stack}-{service}-{n}` is the container's name under Compose.
  const own = [service.id, `${service.id}-${replica}`, containerName(service, replica)];
  const names = nameInFront ? own : [service.name, ...own, ...aliases];
  const fronted = nameInFront || isFronted(service) ? [replicaAlias(generation, replica)] : [];
  return {
    Links,
    Aliases: [...new Set([...names, ...fronted])],
    IPAMConfig: (ipv4Address || ipv6Address || linkLocalIps) && {
      IPv4Address: ipv4Address,
      IPv6Address: ipv6Address,
      LinkLocalIPs: linkLocalIps,
    },
    // Docker 25 moved it here from the container's own settings, which Docker 29 no longer reads.
    MacAddress:
      attachment.macAddress ?? (attachment === service.networks[0] ? service.container.macAddress : undefined),
    DriverOpts: interfaceName
      ? { ...driverOptions, 'com.docker.network.endpoint.ifname': interfaceName }
      : driverOptions,
    GwPriority: attachment.gatewayPriority,
  } as Endpoint;
}

/** Behind a front, a container that binds or checks its service's name must still mean itself. 0.0.0.0 does for both. */
function hostsWithOwnNames(service: Service): string[] {
  const { extraHosts = [] } = service.container;
  const free = namesOf(service).filter((name) => !extraHosts.some((entry) => entry.startsWith(`${name}:`)));
  return [...extraHosts, ...free.map((name) => `${name}:0.0.0.0`)];
}

export function urlsOf({ routes }: Service): string[] {
  return routes.map(urlOf);
}

/** The engine's request for one container. Pure. */
export function containerRequest(spec: ContainerSpec): ContainerRequest {
  const { revision, replica, generation, mounts, oneOff } = spec;
  const { service } = revision;
  const { container } = service;
  const endpoints: ContainerRequest['endpoints'] = service.networks.map((each) => [
    each.network.name,
    endpointOf(each, spec),
  ]);
  const isRouted = service.routes.length > 0 && !oneOff;
  if (isRouted) endpoints.push([edgeNetworkName(service.stack), { Aliases: [generation] }]);

  const sharing = sharingOf(service, spec.hosts);
  const HostConfig: Dockerode.HostConfig = {
    ...hostConfigOf(service),
    ...sharing,
    ...(spec.logConfig && { LogConfig: spec.logConfig }),
    ...(spec.nameInFront && { ExtraHosts: hostsWithOwnNames(service) }),
    NetworkMode: sharing.NetworkMode ?? endpoints[0]?.[0],
    PortBindings: portBindings(oneOff ? [] : directPorts(service)),
    Binds: mounts.binds,
    Mounts: mounts.mounts,
  };
  const expect: Expectation = {
    replica,
    name: container.name ?? service.id,
    generation,
    restart: service.restart,
    limits: Object.fromEntries(LIMITS.flatMap((key) => (HostConfig[key] ? [[key, HostConfig[key]]] : []))),
    networks: endpoints.map(([name]) => name),
    data: mounts.data,
    live: mounts.live,
    inodes: mounts.inodes,
    frozen: mounts.frozen,
    fronted: isFronted(service) || undefined,
    nameInFront: spec.nameInFront,
    addresses: spec.addresses,
    linked: sharing.Links?.length ? [...spec.hosts.values()] : undefined,
    urls: isRouted ? urlsOf(service) : undefined,
  };
  const ours = oneOff
    ? helperLabels('run', service.stack)
    : { ...labelsOf(service), [REVISION]: revision.id, [EXPECT]: JSON.stringify(expect) };
  const env = { ...service.env, ...(container.preStop && { [PRE_STOP]: JSON.stringify(container.preStop) }) };
  return {
    endpoints,
    options: {
      platform: container.platform,
      Image: spec.image,
      Entrypoint: service.entrypoint,
      Cmd: service.command,
      Env: [...Object.entries(env).map(([key, value]) => `${key}=${value}`), ...(container.unsetEnv ?? [])],
      // A reverse proxy that reads labels must not send traffic to a one-off container.
      Labels: { ...userLabels(oneOff ? {} : container.labels), ...ours },
      ExposedPorts: exposedPorts([...service.ports, ...service.expose]),
      Healthcheck: healthOf(oneOff ? false : service.health),
      Hostname: container.hostname,
      Domainname: container.domainname,
      MacAddress: oneOff ? undefined : (service.networks[0]?.macAddress ?? container.macAddress),
      User: container.user,
      WorkingDir: container.workingDir,
      Tty: container.tty,
      OpenStdin: container.stdinOpen,
      StopSignal: container.stopSignal,
      StopTimeout: container.stopGracePeriod === undefined ? undefined : Math.ceil(container.stopGracePeriod),
      HostConfig,
    },
  };
}
