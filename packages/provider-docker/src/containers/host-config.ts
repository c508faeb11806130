import { type ContainerSettings, isOnDefaultBridge, type Port } from '@pctl/core/provider';
import type Dockerode from 'dockerode';
import type { Service } from '../base/host';
import { restartPolicy } from './container';

export function portKey({ container, protocol }: Port): string {
  return `${container}/${protocol}`;
}

export function portBindings(ports: Port[]): Dockerode.PortMap {
  const bindings: Dockerode.PortMap = {};
  for (const port of ports) {
    const HostPort = port.hostEnd ? `${port.host}-${port.hostEnd}` : String(port.host ?? '');
    bindings[portKey(port)] = [...(bindings[portKey(port)] ?? []), { HostIp: port.address ?? '', HostPort }];
  }
  return bindings;
}

export function exposedPorts(ports: Port[]): Record<string, Record<string, never>> {
  return Object.fromEntries(ports.map((port) => [portKey(port), {}]));
}

function blkioOf({ blkio = {} }: ContainerSettings): Dockerode.HostConfig {
  const rates = (list: typeof blkio.readBps): unknown => list?.map(({ path, rate }) => ({ Path: path, Rate: rate }));
  return {
    BlkioWeight: blkio.weight,
    BlkioWeightDevice: blkio.weightDevices?.map(({ path, weight }) => ({ Path: path, Weight: weight })),
    BlkioDeviceReadBps: rates(blkio.readBps),
    BlkioDeviceWriteBps: rates(blkio.writeBps),
    BlkioDeviceReadIOps: rates(blkio.readIops),
    BlkioDeviceWriteIOps: rates(blkio.writeIops),
  };
}

function resourcesOf({ cpu, memory, container }: Service): Dockerode.HostConfig {
  return {
    ...blkioOf(container),
    NanoCpus: cpu && Math.round(cpu * 1e9),
    Memory: memory,
    MemoryReservation: container.memoryReservation,
    MemorySwap: container.memorySwap,
    MemorySwappiness: container.memorySwappiness,
    CgroupParent: container.cgroupParent,
    CpuCount: container.cpuCount,
    CpuPercent: container.cpuPercent,
    CpuPeriod: container.cpuPeriod,
    CpuQuota: container.cpuQuota,
    CpuRealtimePeriod: container.cpuRtPeriod,
    CpuRealtimeRuntime: container.cpuRtRuntime,
    CpuShares: container.cpuShares,
    CpusetCpus: container.cpuset,
    OomKillDisable: container.oomKillDisable,
    PidsLimit: container.pidsLimit,
    Ulimits:
      container.ulimits &&
      Object.entries(container.ulimits).map(([Name, { soft, hard }]) => ({ Name, Soft: soft, Hard: hard })),
    DeviceCgroupRules: container.deviceCgroupRules,
    Devices: container.devices?.map(({ source, target, permissions }) => ({
      PathOnHost: source,
      PathInContainer: target || source,
      CgroupPermissions: permissions || 'rwm',
    })),
    DeviceRequests: container.deviceRequests?.map(({ driver, count, deviceIds, capabilities, options }) => ({
      Driver: driver,
      Count: count,
      DeviceIDs: deviceIds,
      Capabilities: capabilities && [capabilities],
      Options: options,
    })),
  };
}

/** `TARGET:ALIAS` for each link. A service is named as its networks know it, or else by its container in `hosts`. */
export function linksOf(
  { links = [], externalLinks = [] }: ContainerSettings,
  hosts?: ReadonlyMap<string, string>,
): string[] {
  const aliased = (link: string): string => (link.includes(':') ? link : `${link}:${link}`);
  return [
    ...links.map((link) => aliased(link).replace(/^[^:]+/, (name) => hosts?.get(name) ?? name)),
    ...externalLinks.map(aliased),
  ];
}

/** The settings that name other containers. `hosts` gives the id of each service that they share with. */
export function sharingOf({ container }: Service, hosts: ReadonlyMap<string, string>): Dockerode.HostConfig {
  const mode = (value?: string): string | undefined =>
    value?.replace(/^service:(.*)/, (_all, name: string) => `container:${hosts.get(name)}`);
  return {
    NetworkMode: mode(container.networkMode),
    IpcMode: mode(container.ipc),
    PidMode: mode(container.pid),
    Links: isOnDefaultBridge(container) ? linksOf(container, hosts) : undefined,
    VolumesFrom: container.volumesFrom?.map((from) =>
      from.startsWith('container:')
        ? from.slice('container:'.length)
        : from.replace(/^[^:]+/, (name) => hosts.get(name) ?? name),
    ),
  };
}

/** All of a container's host settings but its mounts, ports and namespaces. */
export function hostConfigOf(service: Service): Dockerode.HostConfig & { Annotations?: object; CgroupnsMode?: string } {
  const { container } = service;
  const unmasks = (option: string): boolean => /^systempaths[=:]unconfined$/.test(option);
  return {
    ...resourcesOf(service),
    ...(container.securityOpt?.some(unmasks) && { MaskedPaths: [], ReadonlyPaths: [] }),
    RestartPolicy: restartPolicy(service.restart),
    Annotations: container.annotations,
    CapAdd: container.capAdd,
    CapDrop: container.capDrop,
    CgroupnsMode: container.cgroup,
    Dns: container.dns,
    DnsOptions: container.dnsOptions,
    DnsSearch: container.dnsSearch,
    ExtraHosts: container.extraHosts,
    GroupAdd: container.groupAdd,
    Init: container.init,
    Isolation: container.isolation,
    LogConfig: container.logging && { Type: container.logging.driver ?? '', Config: container.logging.options },
    OomScoreAdj: container.oomScoreAdj,
    Privileged: container.privileged,
    ReadonlyRootfs: container.readOnly,
    Runtime: container.runtime,
    SecurityOpt: container.securityOpt?.filter((option) => !unmasks(option)),
    ShmSize: container.shmSize,
    StorageOpt: container.storageOptions,
    Sysctls: container.sysctls,
    Tmpfs: container.tmpfs,
    UsernsMode: container.usernsMode,
    UTSMode: container.uts,
    VolumeDriver: container.volumeDriver,
  };
}
