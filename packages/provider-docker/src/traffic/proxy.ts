import { setTimeout as sleep } from 'node:timers/promises';
import { acquireLease, canonical, type Lease, limiter, PctlError } from '@pctl/core/provider';
import { execIn } from '@pctl/engine';
import type Dockerode from 'dockerode';
import { type ApplyContext, type Host, type Service, unless } from '../base/host';
import { byLabels, helperLabels } from '../base/labels';
import { edgeNetworkName } from '../base/names';
import { volumeRecords } from '../base/records';
import type { Container } from '../containers/container';
import { startById } from '../containers/lifecycle';
import { ROTATION } from '../containers/log-rotation';
import { lastLines } from '../containers/logs';
import { socketsOf } from '../containers/sockets';
import { textItem } from '../files/archive';
import { ensureImage, putItems, readFile, withHelper } from '../files/helper';
import { createNetwork, findNetwork } from '../networks/networks';
import { caddyConfig, PROXY_FOLDER, type RouteEntry, upstreamFile } from './caddy-config';
import { findProxy, PROXY, PROXY_IMAGE, PROXY_OWNER, type ProxyPorts, portsOf, wantedPorts } from './proxy-container';
import { readUpstreams, routesOf } from './upstreams';

type Info = Dockerode.ContainerInspectInfo;

const TABLE = `${PROXY_FOLDER}/routes.json`;
const CONFIG = `${PROXY_FOLDER}/caddy.json`;
/** The configuration that the running Caddy was last given, so that a reload which was cut short is done again. */
const LOADED = `${PROXY_FOLDER}/loaded.json`;
const VOLUMES = { '/config': `${PROXY}-config`, '/data': `${PROXY}-certificates` };
const LABELS = helperLabels('proxy', PROXY_OWNER);
const START_TIMEOUT_MS = 60_000;
const LOCK_TIMEOUT_MS = 180_000;
const HURRIED_LOCK_TIMEOUT_MS = 5000;

export async function readRoutes(host: Host, proxy: Info | undefined): Promise<RouteEntry[]> {
  return JSON.parse((proxy && (await readFile(host.docker.getContainer(proxy.Id), TABLE))) ?? '[]');
}

export function entriesOf({ stack, routes, options }: Service): RouteEntry[] {
  return routes.map(({ host, path, tls }) => ({
    stack,
    host,
    path,
    tls,
    internal: options.proxy?.tls === 'internal' || undefined,
    email: options.proxy?.email,
  }));
}

interface Turn {
  signal: AbortSignal;
  progress?(text: string): void;
  timeoutMs?: number;
}

/**
 * Stacks take turns at the proxy, as runs do at a stack. The signal ends the wait for a turn, but not a change that has
 * begun, which is short and serves other stacks too. A change checks its lease before each step that writes.
 */
async function withProxyLock<Result>(
  host: Host,
  { signal, progress, timeoutMs = LOCK_TIMEOUT_MS }: Turn,
  change: (lease: Lease) => Promise<Result>,
): Promise<Result> {
  const inTurn = await host.once('proxy turns', async () => limiter(1));
  return inTurn(async () => {
    const request = { by: `stack "${host.stack}"`, command: 'routing', label: 'The proxy', timeoutMs, signal };
    const onWait = (): void => progress?.('waiting for its turn at the proxy');
    const lease = await acquireLease(volumeRecords(host.docker, PROXY_OWNER), { ...request, onWait });
    return change(lease).finally(() => lease.release());
  });
}

async function run(host: Host, proxy: Info, command: string[]): Promise<void> {
  const { exitCode, output } = await execIn(host.engine, proxy.Id, command);
  if (exitCode !== 0)
    throw new PctlError('failed', `The proxy could not run "${command.slice(0, 2).join(' ')}"`, {
      output: output.trim().split('\n').slice(-10),
    });
}

/** Each file changes in one step, since Caddy may read it at any moment. */
async function replaceFiles(host: Host, proxy: Info, files: [string, string][]): Promise<void> {
  await putItems(
    host.docker.getContainer(proxy.Id),
    files.map(([path, text]) => textItem(`${path.slice(1)}.next`, text)),
  );
  await run(host, proxy, [
    'sh',
    '-ec',
    'for file; do mv -f "$file.next" "$file"; done',
    'sh',
    ...files.map(([path]) => path),
  ]);
}

async function createProxy(host: Host, ports: ProxyPorts): Promise<Info> {
  const { docker } = host;
  await ensureImage(host, PROXY_IMAGE);
  if (!(await findNetwork(host, PROXY))) await createNetwork(host, { Name: PROXY, Labels: LABELS });
  await Promise.all(Object.values(VOLUMES).map((Name) => docker.createVolume({ Name, Labels: LABELS })));
  const container = await docker.createContainer({
    name: PROXY,
    Image: PROXY_IMAGE,
    Entrypoint: ['caddy'],
    Cmd: ['run', '--config', CONFIG],
    Labels: LABELS,
    ExposedPorts: { '80/tcp': {}, '443/tcp': {} },
    HostConfig: {
      NetworkMode: PROXY,
      RestartPolicy: { Name: 'unless-stopped' },
      PortBindings: { '80/tcp': [{ HostPort: String(ports.http) }], '443/tcp': [{ HostPort: String(ports.https) }] },
      Binds: Object.entries(VOLUMES).map(([path, name]) => `${name}:${path}`),
      // It is on every stack's edge network, and must not carry packets from one to another.
      Sysctls: { 'net.ipv4.ip_forward': '0' },
      LogConfig: { Type: 'json-file', Config: ROTATION },
    },
  });
  return container.inspect();
}

async function startProxy(host: Host, { Id }: Info, table: RouteEntry[], ports: ProxyPorts): Promise<Info> {
  const container = host.docker.getContainer(Id);
  const config = JSON.stringify(caddyConfig(table, ports.https));
  await putItems(
    container,
    [CONFIG, LOADED].map((path) => textItem(path.slice(1), config)),
  );
  await startById(host, Id);
  for (const startedAt = Date.now(); ; await sleep(50)) {
    const info = await container.inspect();
    const isUp = info.State.Running && !info.State.Restarting;
    if (isUp && (await socketsOf(host, info))?.some(({ listening, port }) => listening && port === 80)) return info;
    if (!isUp || Date.now() - startedAt > START_TIMEOUT_MS)
      throw new PctlError('failed', 'The proxy did not start', { output: await lastLines(host, info) });
  }
}

async function launchProxy(host: Host, found: Info | undefined, ports: ProxyPorts): Promise<Info> {
  const proxy = found ?? (await createProxy(host, ports));
  for (const { Name, Id } of await host.docker.listNetworks({ filters: byLabels({ 'pctl-helper': 'edge' }) })) {
    const isWanted = Name === edgeNetworkName(host.stack) || !proxy.State.Running;
    if (isWanted && !proxy.NetworkSettings.Networks[Name])
      await unless(host.docker.getNetwork(Id).connect({ Container: proxy.Id }));
  }
  return proxy.State.Running ? proxy : startProxy(host, proxy, await readRoutes(host, proxy), ports);
}

/** A proxy that was removed by hand comes back for every stack, since its table outlives it. */
async function ensureProxy(host: Host, service: Service, reverting: boolean): Promise<Info> {
  const found = await findProxy(host);
  // A release that names no ports had those that the proxy had before this run.
  const first = await host.once('proxy as found', async () => found);
  const ports = wantedPorts(service, reverting ? first : found);
  if (found && canonical(ports) === canonical(portsOf(found))) return launchProxy(host, found, ports);
  const remove = async (): Promise<unknown> =>
    (await findProxy(host)) && host.docker.getContainer(PROXY).remove({ force: true });
  await remove();
  return launchProxy(host, undefined, ports).catch(async (error: unknown) => {
    // One that never started must not pass its ports on.
    await remove();
    if (found) await launchProxy(host, undefined, portsOf(found));
    throw error;
  });
}

/** Reloads only if the set of domains has changed. */
async function loadRoutes(host: Host, proxy: Info, table: RouteEntry[]): Promise<void> {
  const container = host.docker.getContainer(proxy.Id);
  const config = JSON.stringify(caddyConfig(table, portsOf(proxy).https));
  const files: [string, string][] = [
    [TABLE, JSON.stringify(table)],
    [CONFIG, config],
  ];
  if (!proxy.State.Running)
    return putItems(
      container,
      files.map(([path, text]) => textItem(path.slice(1), text)),
    );
  if ((await readFile(container, LOADED)) === config) return;
  await putItems(container, [textItem(LOADED.slice(1), '')]);
  await replaceFiles(host, proxy, files);
  await run(host, proxy, ['caddy', 'reload', '--config', CONFIG]);
  await putItems(container, [textItem(LOADED.slice(1), config)]);
}

export interface Upstream {
  name: string;
  /** For each of the service's routes. */
  ports: number[];
}

function pointRoutes(
  host: Host,
  proxy: Info,
  entries: Pick<RouteEntry, 'stack' | 'host' | 'path'>[],
  { name, ports }: Upstream,
): Promise<void> {
  const files = entries.flatMap((entry, index): [string, string][] => [
    [`${upstreamFile(entry)}.port`, String(ports[index])],
    [`${upstreamFile(entry)}.name`, name],
  ]);
  return replaceFiles(host, proxy, files);
}

/** Makes new requests wait, on the routes that lead to these containers. */
export function holdRoutes(host: Host, proxy: Info, containers: Container[], signal: AbortSignal): Promise<void> {
  return withProxyLock(host, { signal }, async (lease) => {
    const upstreams = await readUpstreams(host, proxy);
    const routes = containers.flatMap((container) =>
      routesOf(host, container).filter((entry) => upstreams.get(upstreamFile(entry)) === container.expect?.generation),
    );
    // Replicas share their routes.
    const entries = [...new Map(routes.map((entry) => [upstreamFile(entry), entry])).values()];
    lease.assertHeld();
    // Nothing listens on this port, so the proxy keeps trying until it is told of a real upstream.
    if (entries.length > 0) await pointRoutes(host, proxy, entries, { name: '127.0.0.1', ports: entries.map(() => 1) });
  });
}

/** Sends the service's domains to an upstream, starting the proxy if need be. Returns the proxy. */
export function serveRoutes(
  host: Host,
  service: Service,
  upstream: Upstream,
  { recorded, signal, progress }: ApplyContext,
): Promise<Info> {
  return withProxyLock(host, { signal, progress }, async (lease) => {
    const proxy = await ensureProxy(host, service, recorded);
    const [table, entries] = [await readRoutes(host, proxy), entriesOf(service)];
    const taken = table.find((row) => row.stack !== host.stack && entries.some((entry) => entry.host === row.host));
    if (taken) throw new PctlError('failed', `The domain ${taken.host} belongs to stack "${taken.stack}"`);
    lease.assertHeld();
    await pointRoutes(host, proxy, entries, upstream);
    const others = table.filter((row) => !entries.some((entry) => entry.host === row.host && entry.path === row.path));
    lease.assertHeld();
    await loadRoutes(host, proxy, [...others, ...entries]);
    return proxy;
  });
}

/** The table outlives a proxy that was removed by hand. */
async function dropFromTable(host: Host, stays: (row: RouteEntry) => boolean): Promise<void> {
  if (!(await unless(host.docker.getVolume(VOLUMES['/config']).inspect()))) return;
  await withHelper(host, { Binds: [`${VOLUMES['/config']}:/config`] }, async (helper) => {
    const table: RouteEntry[] = JSON.parse((await readFile(helper, TABLE)) ?? '[]');
    await putItems(helper, [textItem(TABLE.slice(1), JSON.stringify(table.filter(stays)))]);
  });
}

/** Drops the stack's routes that these services do not have. The proxy goes with the last route; its certificates stay. */
export async function keepRoutes(host: Host, services: Service[], signal: AbortSignal): Promise<void> {
  const kept = services.flatMap(entriesOf);
  const stays = (row: RouteEntry): boolean =>
    row.stack !== host.stack || kept.some((entry) => entry.host === row.host && entry.path === row.path);
  if (kept.length > 0 && (await readRoutes(host, await findProxy(host))).every(stays)) return;
  // The clean-up of a revert comes after Ctrl-C, and can be left to the next run.
  const wait = signal.aborted
    ? { signal: new AbortController().signal, timeoutMs: HURRIED_LOCK_TIMEOUT_MS }
    : { signal };
  await withProxyLock(host, wait, async (lease) => {
    const proxy = await findProxy(host);
    if (!proxy) return dropFromTable(host, stays);
    const table = (await readRoutes(host, proxy)).filter(stays);
    lease.assertHeld();
    if (table.length === 0) {
      await host.docker.getContainer(proxy.Id).remove({ force: true });
      await unless(host.docker.getVolume(VOLUMES['/config']).remove(), 404, 409);
      await unless(host.docker.getNetwork(PROXY).remove(), 403, 404, 409);
      return;
    }
    await loadRoutes(host, proxy, table);
    const edge = edgeNetworkName(host.stack);
    if (kept.length === 0 && proxy.NetworkSettings.Networks[edge])
      await host.docker.getNetwork(edge).disconnect({ Container: proxy.Id, Force: true });
  });
}
