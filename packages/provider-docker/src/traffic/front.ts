import { setTimeout as sleep } from 'node:timers/promises';
import { digestOf, isFixed, PctlError, type Port, sha256 } from '@pctl/core/provider';
import { execIn } from '@pctl/engine';
import type Dockerode from 'dockerode';
import type { Host, Service } from '../base/host';
import { FRONT_OF, helperLabels } from '../base/labels';
import { replicaAlias } from '../containers/config';
import { findFront, removeFronts } from '../containers/fronts';
import { exposedPorts, portBindings } from '../containers/host-config';
import { startById } from '../containers/lifecycle';
import { rotationOf } from '../containers/log-rotation';
import { lastLines } from '../containers/logs';
import { socketsOf } from '../containers/sockets';
import { textItem } from '../files/archive';
import { ensureImage, putItems } from '../files/helper';

export const FRONT_IMAGE = 'haproxy:alpine';
const SHAPE = 'pctl-config';
const CONFIG = '/usr/local/etc/haproxy/haproxy.cfg';
const START_TIMEOUT_MS = 60_000;

type Info = Dockerode.ContainerInspectInfo;

/** Each configuration also listens on a loopback port of its own, by which we see that it alone now takes connections. */
export function haproxyConfig(ports: Port[], backends: string[]): { text: string; marker: number } {
  const inner = [...new Set(ports.map(({ container }) => container))];
  let marker = 20_000 + (Number.parseInt(sha256(backends.join()).slice(0, 6), 16) % 10_000);
  while (inner.includes(marker)) marker++;
  const lines = [
    ...[
      'global',
      '  maxconn 8000',
      '  no strict-limits',
      'resolvers docker',
      '  nameserver engine 127.0.0.11:53',
      '  hold valid 1s',
    ],
    ...[
      'defaults',
      '  mode tcp',
      '  retries 30',
      '  option redispatch 1',
      '  timeout connect 2s',
      '  timeout client 24d',
      '  timeout server 24d',
    ],
    ...['frontend marker', `  bind 127.0.0.1:${marker}`],
    ...inner.flatMap((port) => [
      `listen port-${port}`,
      `  bind :${port}`,
      '  balance roundrobin',
      ...backends.map(
        (name) => `  server ${name} ${name}:${port} resolvers docker resolve-prefer ipv4 init-addr libc,none`,
      ),
    ]),
  ];
  return { text: `${lines.join('\n')}\n`, marker };
}

async function createFront(host: Host, service: Service, ports: Port[], network: string, shape: string): Promise<Info> {
  await ensureImage(host, FRONT_IMAGE);
  const container = await host.docker.createContainer({
    name: `pctl-front.${host.stack}.${service.name}`,
    Image: FRONT_IMAGE,
    // As master and worker, HAProxy hands its sockets to the new worker on a reload, and refuses no connection.
    Entrypoint: ['haproxy'],
    Cmd: ['-W', '-db', '-f', CONFIG],
    Labels: { ...helperLabels('front', host.stack), [FRONT_OF]: service.name, [SHAPE]: shape },
    ExposedPorts: exposedPorts(ports),
    StopSignal: 'SIGTERM',
    HostConfig: {
      NetworkMode: network,
      PortBindings: portBindings(ports),
      RestartPolicy: { Name: service.restart === 'no' ? 'no' : 'unless-stopped' },
      LogConfig: await rotationOf(host),
      Sysctls: { 'net.ipv4.ip_unprivileged_port_start': '0' },
    },
  });
  return container.inspect();
}

/** Sends the service's fixed host ports to one generation of its containers. Returns the front. */
export async function serveFront(host: Host, service: Service, generation: string, signal: AbortSignal): Promise<Info> {
  const ports = service.ports.filter(isFixed);
  const network = (service.networks.find((each) => !each.network.internal) ?? service.networks[0])?.network.name ?? '';
  const shape = digestOf([ports, network, service.restart === 'no']).slice(0, 16);
  await removeFronts(host, ({ Config: { Labels } }) => Labels[FRONT_OF] === service.name && Labels[SHAPE] !== shape);
  const front = (await findFront(host, service.name)) ?? (await createFront(host, service, ports, network, shape));
  const container = host.docker.getContainer(front.Id);
  const backends = Array.from({ length: service.replicas.max }, (_, index) => replicaAlias(generation, index + 1));
  const { text, marker } = haproxyConfig(ports, backends);
  await putItems(container, [textItem(CONFIG.slice(1), text)]);
  // After a signal from the engine, a container counts as stopped by hand, and no crash or reboot restarts it.
  if (front.State.Running) await execIn(host.engine, front.Id, ['kill', '-USR2', '1']);
  else await startById(host, front.Id, service.name);

  for (const startedAt = Date.now(); ; await sleep(50, undefined, { signal })) {
    const info = await container.inspect();
    const listening = ((info.State.Running && (await socketsOf(host, info))) || []).filter(
      (socket) => socket.listening,
    );
    // The engine's DNS server listens on loopback too, on a port above the markers'.
    const markers = listening.filter(({ loopback, port }) => loopback && port <= 31_000).map(({ port }) => port);
    if (markers.length > 0 && markers.every((port) => port === marker)) return info;
    if (!info.State.Running || info.State.Restarting || Date.now() - startedAt > START_TIMEOUT_MS) {
      throw new PctlError('failed', `The TCP front of "${service.name}" did not start`, {
        output: await lastLines(host, info),
      });
    }
  }
}
