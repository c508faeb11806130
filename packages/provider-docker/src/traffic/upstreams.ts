import { posix } from 'node:path';
import { text } from 'node:stream/consumers';
import type Dockerode from 'dockerode';
import { type Host, unless } from '../base/host';
import type { Container } from '../containers/container';
import { unpack } from '../files/archive';
import { PROXY_FOLDER, type RouteEntry, upstreamFile } from './caddy-config';

/** By a route's `upstreamFile`, the generation of containers to which it leads now; with `.port` added, their port. */
export type Upstreams = ReadonlyMap<string, string>;

export async function readUpstreams(host: Host, proxy: Dockerode.ContainerInspectInfo): Promise<Upstreams> {
  const archive = await unless(host.docker.getContainer(proxy.Id).getArchive({ path: `${PROXY_FOLDER}/upstreams` }));
  const upstreams = new Map<string, string>();
  for await (const { header, body } of archive ? unpack(archive) : []) {
    if (/\.(name|port)$/.test(header.name))
      upstreams.set(posix.join(PROXY_FOLDER, header.name.replace(/\.name$/, '')), await text(body));
  }
  return upstreams;
}

/** The routes that a container was made for. */
export function routesOf({ stack }: Host, { expect }: Container): Pick<RouteEntry, 'stack' | 'host' | 'path'>[] {
  return (expect?.urls ?? []).map((url) => {
    const [, host = '', path] = /^https?:\/\/([^/]+)(.*)$/.exec(url) ?? [];
    return { stack, host, path: path || '/' };
  });
}

/** For each route of these containers, whether it leads to one of them. */
export function leadsTo(host: Host, upstreams: Upstreams, containers: Container[]): boolean[] {
  const generations = new Set(containers.map(({ expect }) => expect?.generation));
  return containers.flatMap((container) =>
    routesOf(host, container).map((route) => generations.has(upstreams.get(upstreamFile(route)) ?? '')),
  );
}
