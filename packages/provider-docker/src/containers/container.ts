import { type DataMount, type InstanceState, limiter } from '@pctl/core/provider';
import type Dockerode from 'dockerode';
import { type Host, unless } from '../base/host';
import { byLabels, EXPECT, REVISION, SERVICE, STACK } from '../base/labels';

/** What `docker update` can change. */
export const LIMITS = [
  'Memory',
  'MemoryReservation',
  'MemorySwap',
  'NanoCpus',
  'CpuShares',
  'CpuPeriod',
  'CpuQuota',
  'CpusetCpus',
  'CpusetMems',
  'BlkioWeight',
  'PidsLimit',
] as const;

/** The `pctl-expect` label. Containers outlive versions of pctl, so fields may be added, and none may change. */
export interface Expectation {
  /** Counted from 1. */
  replica: number;
  /** What it is called while it is the only replica. */
  name?: string;
  /** Shared by the containers that take traffic together, and their name on the network. */
  generation: string;
  restart: string;
  limits: Partial<Record<(typeof LIMITS)[number], number | string>>;
  networks: string[];
  data: DataMount[];
  /** The paths of the client's machine that it mounts, by `project` source. */
  live: Record<string, string>;
  /** Of those that are folders. */
  inodes?: Record<string, number>;
  /** The writable sources in whose place it has a release's copy. */
  frozen?: string[];
  fronted?: boolean;
  /** The ids of the containers that it is linked to on the default bridge, which the engine shows only by name. */
  linked?: string[];
  /** `http://host/path` or `https://…`. */
  urls?: string[];
}

/** A container of one of the stack's services. */
export interface Container {
  id: string;
  name: string;
  service: string;
  revision?: string;
  /** Absent on a container that has only the three public labels. */
  expect?: Expectation;
  info: Dockerode.ContainerInspectInfo;
}

export function containerOf(info: Dockerode.ContainerInspectInfo): Container {
  const labels = info.Config.Labels;
  const expect = labels[EXPECT];
  return {
    id: info.Id,
    name: info.Name.slice(1),
    service: (labels[SERVICE] ?? '').slice((labels[STACK] ?? '').length + 1),
    revision: labels[REVISION],
    expect: expect ? (JSON.parse(expect) as Expectation) : undefined,
    info,
  };
}

export async function inspect(host: Host, id: string): Promise<Container | undefined> {
  const info = await unless(host.docker.getContainer(id).inspect());
  return info && containerOf(info);
}

/** The stack's containers, or one service's, whatever their state or name, by replica. Labels alone decide. */
export async function listContainers(host: Host, service?: string): Promise<Container[]> {
  const labels = {
    'managed-by': 'pctl',
    [STACK]: host.stack,
    ...(service && { [SERVICE]: `${host.stack}-${service}` }),
  };
  const listed = await host.docker.listContainers({ all: true, filters: byLabels(labels) });
  // A local engine answers faster than further connections to it open.
  const inTurn = limiter(host.engine.local ? 2 : Number.POSITIVE_INFINITY);
  const found = await Promise.all(listed.map(({ Id }) => inTurn(() => inspect(host, Id))));
  return found.filter((container) => container !== undefined).sort((a, b) => replicaOf(a) - replicaOf(b));
}

export function replicaOf({ expect, name, info }: Container): number {
  return expect?.replica ?? (Number(name.slice(`${info.Config.Labels[SERVICE]}-`.length)) || 1);
}

export function isUp({ info }: Container): boolean {
  return info.State.Running || info.State.Restarting;
}

export function stateOf({ info: { State } }: Container): InstanceState {
  if (State.Restarting) return 'restarting';
  if (State.Running && !State.Paused) {
    if (State.Health?.Status === 'unhealthy') return 'unhealthy';
    // A deploy does not wait for the engine's first check, so only a failed one means that it is still starting.
    return State.Health?.Status === 'starting' && State.Health.Log?.length ? 'starting' : 'running';
  }
  if (State.Status !== 'exited') return 'stopped';
  // 137 and 143 are SIGKILL and SIGTERM, which `docker stop` sends.
  return State.ExitCode === 0
    ? 'completed'
    : [137, 143].includes(State.ExitCode) && !State.OOMKilled
      ? 'stopped'
      : 'failed';
}

export function restartOf({ info }: Container): string {
  const { Name, MaximumRetryCount } = info.HostConfig.RestartPolicy ?? { Name: '' };
  return `${Name || 'no'}${MaximumRetryCount ? `:${MaximumRetryCount}` : ''}`;
}

export function restartPolicy(restart: string): Dockerode.HostRestartPolicy {
  const [Name = 'no', retries = 0] = restart.split(':');
  return { Name, MaximumRetryCount: Number(retries) };
}

/** The fixed host ports that the container holds when it runs. */
export function heldPorts({ HostConfig }: Dockerode.ContainerInspectInfo): { port: number; protocol: string }[] {
  const bindings = Object.entries((HostConfig.PortBindings ?? {}) as Dockerode.PortMap);
  return bindings.flatMap(([inner, outer]) =>
    (outer ?? []).flatMap(({ HostPort }) =>
      Number(HostPort) > 0 ? { port: Number(HostPort), protocol: inner.split('/')[1] ?? 'tcp' } : [],
    ),
  );
}

export function volumesOf({ Mounts }: Pick<Dockerode.ContainerInspectInfo, 'Mounts'>, replica: number): DataMount[] {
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
