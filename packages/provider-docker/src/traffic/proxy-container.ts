import { execIn } from '@pctl/engine';
import type Dockerode from 'dockerode';
import { type Host, type Service, unless } from '../base/host';
import { HELPER } from '../base/labels';
import { edgeNetworkName } from '../base/names';

export const PROXY = 'pctl-proxy';
export const PROXY_IMAGE = 'caddy:2';
/** Owns what all stacks share. No stack can have this name. */
export const PROXY_OWNER = '_proxy';

export interface ProxyPorts {
  http: number;
  https: number;
}

export async function findProxy(host: Host): Promise<Dockerode.ContainerInspectInfo | undefined> {
  const info = await unless(host.docker.getContainer(PROXY).inspect());
  return info?.Config.Labels[HELPER] === 'proxy' ? info : undefined;
}

export function portsOf(proxy: Dockerode.ContainerInspectInfo | undefined): ProxyPorts {
  const outer = (inner: number): number =>
    Number(proxy?.HostConfig.PortBindings?.[`${inner}/tcp`]?.[0]?.HostPort ?? inner);
  return { http: outer(80), https: outer(443) };
}

/** A stack that names no ports takes the proxy as it finds it. */
export function wantedPorts({ options }: Service, proxy: Dockerode.ContainerInspectInfo | undefined): ProxyPorts {
  const current = portsOf(proxy);
  return { http: options.proxy?.httpPort ?? current.http, https: options.proxy?.httpsPort ?? current.https };
}

export function publicUrl(url: string, proxy: Dockerode.ContainerInspectInfo | undefined): string {
  const parsed = new URL(url);
  parsed.port = String(portsOf(proxy)[parsed.protocol === 'https:' ? 'https' : 'http']);
  return parsed.href.replace(/\/$/, '');
}

/** Which of a container's ports the proxy can connect to, for one whose own sockets cannot be seen. Undefined with no proxy. */
export async function openToProxy(
  host: Host,
  info: Dockerode.ContainerInspectInfo,
  ports: number[],
): Promise<number[] | undefined> {
  const edge = edgeNetworkName(host.stack);
  const address = info.NetworkSettings.Networks[edge]?.IPAddress;
  const proxy = address ? await findProxy(host) : undefined;
  if (!address || !proxy?.State.Running || !proxy.NetworkSettings.Networks[edge]) return undefined;
  const tries = ports.map(async (port) => {
    const { exitCode } = await execIn(host.engine, proxy.Id, ['nc', '-w', '1', address, String(port), '-e', 'true']);
    return exitCode === 0 ? [port] : [];
  });
  return (await Promise.all(tries)).flat();
}
