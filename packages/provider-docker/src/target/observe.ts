import {
  type CurrentService,
  canonical,
  type DataMount,
  distinctBy,
  groupBy,
  type Instance,
  type Observation,
} from '@pctl/core/provider';
import type Dockerode from 'dockerode';
import type { Host } from '../base/host';
import { edgeNetworkName, isTemporary, permanentName } from '../base/names';
import { reasons } from '../base/reasons';
import { portClaim } from '../base/strategy';
import {
  type Container,
  heldPorts,
  isUp,
  listContainers,
  replicaOf,
  restartOf,
  stateOf,
  volumesOf,
} from '../containers/container';
import { crashedAgoMs } from '../containers/crashes';
import { lastingDrift, mendableDrift } from '../containers/drift';
import { findFront } from '../containers/fronts';
import { findProxy } from '../traffic/proxy-container';
import { leadsTo, readUpstreams, type Upstreams } from '../traffic/upstreams';
import { addressesOf, silentPorts } from './addresses';

type Info = Dockerode.ContainerInspectInfo;

function dataOf(container: Container): DataMount[] {
  const mounted = volumesOf(container.info, replicaOf(container));
  const expected = container.expect?.data;
  // Beyond what we asked for, only anonymous volumes that the engine added hold the service's own data.
  return expected
    ? [...expected, ...mounted.filter(({ path, replica }) => replica && !expected.some((mount) => mount.path === path))]
    : mounted;
}

async function instanceOf(host: Host, container: Container): Promise<Instance> {
  const { name, revision, info, expect } = container;
  return {
    name,
    revision,
    state: stateOf(container),
    restarts: info.RestartCount,
    crashedAgoMs: await crashedAgoMs(host, info, Boolean(expect?.urls || expect?.fronted)),
    restart: expect && restartOf(container),
  };
}

async function observeService(
  host: Host,
  name: string,
  containers: Container[],
  proxy: Info | undefined,
  upstreams: Upstreams,
): Promise<CurrentService> {
  const urls = containers.flatMap(({ expect }) => expect?.urls ?? []);
  const isFronted = containers.some(({ expect }) => expect?.fronted);
  const front = isFronted ? await findFront(host, name) : undefined;
  const infos = [...containers.map(({ info }) => info), ...(front ? [front] : [])];

  const drift = containers.flatMap((container) => [
    ...lastingDrift(container),
    ...mendableDrift(container, host.engine.local),
  ]);
  if (containers.some(isUp)) {
    if (isFronted && !front?.State.Running) drift.push(reasons.frontDown());
    const isRouted = proxy?.State.Running && proxy.NetworkSettings.Networks[edgeNetworkName(host.stack)];
    if (urls.length > 0 && (!isRouted || leadsTo(host, upstreams, containers).includes(false)))
      drift.push(reasons.notRouted());
  }
  const addresses = addressesOf(host, { containers, front, proxy, upstreams });
  const [instances, silent] = await Promise.all([
    Promise.all(containers.map((container) => instanceOf(host, container))),
    silentPorts(host, containers, addresses),
  ]);
  return {
    name,
    image: containers[0]?.info.Config.Image,
    instances,
    drift: distinctBy(drift, canonical),
    data: containers.flatMap(dataOf),
    claims: [
      ...containers.map((container) => `name ${permanentName(container.name)}`),
      ...infos.flatMap(heldPorts).map(({ port, protocol }) => portClaim(port, protocol)),
    ],
    addresses: [...new Set(addresses.flatMap(({ url, port }) => (port && silent.includes(port) ? [] : url)))],
    silent,
  };
}

export async function observe(host: Host): Promise<Observation> {
  const all = await listContainers(host);
  const shown = all.filter((container) => isUp(container) || !isTemporary(container.name));
  const proxy = shown.some(({ expect }) => expect?.urls) ? await findProxy(host) : undefined;
  const upstreams = proxy?.State.Running ? await readUpstreams(host, proxy) : new Map();
  const services = [...groupBy(shown, ({ service }) => service)].map(([name, containers]) =>
    observeService(host, name, containers, proxy, upstreams),
  );
  return { services: await Promise.all(services), leftovers: shown.length < all.length };
}
