import { urlOf } from '@pctl/core/provider';
import { execIn } from '@pctl/engine';
import type Dockerode from 'dockerode';
import type { Host } from '../../base/host';
import { edgeNetworkName } from '../../base/names';
import type { Container } from '../../containers/container';
import { findForwarder, forwarderOf, isOutdated, isRunning, type ProxyState } from './state';
import { issuedNames, type RouteEntry } from './table';

function rowOf(host: Host, { table }: ProxyState, url: string): RouteEntry | undefined {
  return table.find((row) => row.stack === host.stack && urlOf(row) === url);
}

function urlsOf(containers: Container[]): string[] {
  return [...new Set(containers.flatMap(({ expect }) => expect?.urls ?? []))];
}

/** For each route that these containers were made for, whether it leads to one of them. */
export function leadsTo(host: Host, proxy: ProxyState, containers: Container[]): boolean[] {
  return urlsOf(containers).map((url) => {
    const row = rowOf(host, proxy, url);
    const generation = row?.heldUntil ? undefined : row?.upstream?.generation;
    return generation !== undefined && containers.some(({ expect }) => expect?.generation === generation);
  });
}

/** Whether every part of the proxy that these containers' domains need is at work for them. */
export function isServing(host: Host, proxy: ProxyState, containers: Container[]): boolean {
  const isOnEdge = Boolean(forwarderOf(proxy)?.NetworkSettings.Networks[edgeNetworkName(host.stack)]);
  const urls = urlsOf(containers);
  const needsIssuer = !isOutdated(proxy) && issuedNames(proxy.table).some(([, row]) => urls.includes(urlOf(row)));
  return (
    isRunning(proxy.gateway) &&
    isOnEdge &&
    (!needsIssuer || isRunning(proxy.issuer)) &&
    !leadsTo(host, proxy, containers).includes(false)
  );
}

/** Where visitors reach these containers, and the container's port behind each. */
export function domainAddresses(
  host: Host,
  proxy: ProxyState,
  containers: Container[],
): { url: string; port?: number }[] {
  return urlsOf(containers).map((url) => {
    const outer = new URL(url);
    outer.port = String(proxy.settings.ports[outer.protocol === 'https:' ? 'https' : 'http']);
    return { url: outer.href.replace(/\/$/, ''), port: rowOf(host, proxy, url)?.upstream?.port };
  });
}

/** Which of a container's ports the proxy can connect to, for one whose own sockets cannot be seen. Undefined with no proxy. */
export async function openToProxy(
  host: Host,
  info: Dockerode.ContainerInspectInfo,
  ports: number[],
): Promise<number[] | undefined> {
  const edge = edgeNetworkName(host.stack);
  const address = info.NetworkSettings.Networks[edge]?.IPAddress;
  const router = address ? await findForwarder(host) : undefined;
  if (!address || !router?.NetworkSettings.Networks[edge]) return undefined;
  const tries = ports.map(async (port) => {
    const { exitCode } = await execIn(host.engine, router.Id, ['nc', '-w', '1', address, String(port), '-e', 'true']);
    return exitCode === 0 ? [port] : [];
  });
  return (await Promise.all(tries)).flat();
}
