import { type DataMount, groupBy, isWildcard, type Observation, type Observed } from '@pctl/core';
import type Dockerode from 'dockerode';
import type { Host } from '../host';
import { portClaim } from '../strategy';
import { findFront } from '../traffic/front';
import { edgeNetworkName, findProxy, publicUrl } from '../traffic/proxy-container';
import { leadsTo, readUpstreams, type Upstreams } from '../traffic/upstreams';
import { type Container, heldPorts, isUp, listContainers, replicaOf, stateOf } from './container';
import { lastingDrift, mendableDrift } from './drift';
import { isPassing, properName } from './names';

type Info = Dockerode.ContainerInspectInfo;

/** Ports of databases and brokers, which no browser opens. */
const NOT_HTTP = new Set([22, 25, 53, 1433, 1883, 3306, 5432, 5672, 6379, 9092, 11211, 27017]);

export function volumesOf({ Mounts }: Pick<Info, 'Mounts'>, replica: number): DataMount[] {
  return Mounts.flatMap(({ Type, Name, Destination, RW }) =>
    Type === 'volume' && Name
      ? {
          path: Destination,
          store: Name,
          replica: /^[0-9a-f]{64}$/.test(Name) ? replica : undefined,
          readOnly: !RW || undefined,
        }
      : [],
  );
}

function dataOf(container: Container): DataMount[] {
  const mounted = volumesOf(container.info, replicaOf(container));
  const expected = container.expect?.data;
  // Beyond what we asked for, only anonymous volumes that the engine added hold the service's own data.
  return expected
    ? [...expected, ...mounted.filter(({ path, replica }) => replica && !expected.some((mount) => mount.path === path))]
    : mounted;
}

function addressesOf(host: Host, info: Info): string[] {
  const machine = host.engine.local ? 'localhost' : host.engine.description.replace(/^(\w+:\/\/)?(.*@)?|:\d+$/g, '');
  return Object.entries(info.NetworkSettings.Ports ?? {}).flatMap(([inner, bindings]) => {
    const [port, protocol] = inner.split('/');
    const [binding] = bindings ?? [];
    if (!binding) return [];
    const scheme =
      protocol !== 'tcp'
        ? protocol
        : NOT_HTTP.has(Number(port))
          ? 'tcp'
          : /^8?443$/.test(port ?? '')
            ? 'https'
            : 'http';
    const name = isWildcard(binding.HostIp)
      ? machine
      : binding.HostIp.includes(':')
        ? `[${binding.HostIp}]`
        : binding.HostIp;
    return `${scheme}://${name}:${binding.HostPort}`;
  });
}

async function observeService(
  host: Host,
  name: string,
  containers: Container[],
  proxy: Info | undefined,
  upstreams: Upstreams,
): Promise<Observed> {
  const urls = containers.flatMap(({ expect }) => expect?.urls ?? []);
  const isFronted = containers.some(({ expect }) => expect?.fronted);
  const front = isFronted ? await findFront(host, name) : undefined;
  const infos = [...containers.map(({ info }) => info), ...(front ? [front] : [])];

  const drift = containers.flatMap((container) => [...lastingDrift(container), ...mendableDrift(container)]);
  if (containers.some(isUp)) {
    if (isFronted && !front?.State.Running) drift.push('its TCP front is not running');
    const isRouted = proxy?.State.Running && proxy.NetworkSettings.Networks[edgeNetworkName(host.stack)];
    if (urls.length > 0 && (!isRouted || leadsTo(host, upstreams, containers).includes(false)))
      drift.push('the proxy is not serving its domain');
  }
  return {
    name,
    image: containers[0]?.info.Config.Image,
    instances: containers.map((container) => ({
      name: container.name,
      revision: container.revision,
      state: stateOf(container),
    })),
    drift: [...new Set(drift)],
    data: containers.flatMap(dataOf),
    claims: [
      ...containers.map((container) => `name ${properName(container.name)}`),
      ...infos.flatMap(heldPorts).map(({ port, protocol }) => portClaim(port, protocol)),
    ],
    addresses: [
      ...new Set([...urls.map((url) => publicUrl(url, proxy)), ...infos.flatMap((info) => addressesOf(host, info))]),
    ],
  };
}

export async function observe(host: Host): Promise<Observation> {
  const all = await listContainers(host);
  const shown = all.filter((container) => isUp(container) || !isPassing(container.name));
  const proxy = shown.some(({ expect }) => expect?.urls) ? await findProxy(host) : undefined;
  const upstreams = proxy?.State.Running ? await readUpstreams(host, proxy) : new Map();
  const services = [...groupBy(shown, ({ service }) => service)].map(([name, containers]) =>
    observeService(host, name, containers, proxy, upstreams),
  );
  return { services: await Promise.all(services), leftovers: shown.length < all.length };
}
