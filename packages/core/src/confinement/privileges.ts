import type { ContainerSettings } from '../stack/container';
import type { Path, PathProblem } from '../stack/issues';
import type { Network, Service, Volume } from '../stack/model';

type Key = keyof ContainerSettings;

/** The container settings that reach nothing outside the stack. One that is added later is privileged until listed. */
const HARMLESS: ReadonlySet<Key> = new Set<Key>([
  'capDrop',
  'cpuCount',
  'cpuPercent',
  'cpuPeriod',
  'cpuQuota',
  'cpuReservation',
  'cpuShares',
  'cpuset',
  'dns',
  'dnsOptions',
  'dnsSearch',
  'domainname',
  'extraHosts',
  'groupAdd',
  'hostname',
  'init',
  'labels',
  // These can name only the stack's own services.
  'links',
  'memoryReservation',
  'memorySwap',
  'memorySwappiness',
  // It becomes an alias on the stack's own networks.
  'name',
  'pidsLimit',
  'platform',
  'readOnly',
  'shmSize',
  'stdinOpen',
  'stopGracePeriod',
  'stopSignal',
  'tty',
  'ulimits',
  'unsetEnv',
  'user',
  'workingDir',
]);

const TMPFS_OPTION = /^(|r[ow]|(no)?(exec|suid|atime)|nodev|(size|mode|uid|gid|nr_inodes)=\w+%?)$/;

function isHarmless(key: Key, container: ContainerSettings): boolean {
  switch (key) {
    case 'networkMode':
    case 'ipc':
    case 'pid':
      return /^(none$|private$|shareable$|service:)/.test(container[key] ?? '');
    case 'cgroup':
      return container.cgroup === 'private';
    case 'volumesFrom':
      return !container.volumesFrom?.some((from) => from.startsWith('container:'));
    case 'securityOpt':
      return !container.securityOpt?.some((option) => !/^no-new-privileges([:=]true)?$/.test(option));
    case 'logging':
      return /^(json-file|local|none)$/.test(container.logging?.driver ?? 'local');
    case 'tmpfs':
      return Object.values(container.tmpfs ?? {}).every((list) => list.split(',').every((o) => TMPFS_OPTION.test(o)));
    case 'postStart':
    case 'preStop':
      return !container[key]?.some((hook) => hook.privileged);
    default:
      return HARMLESS.has(key) || container[key] === false;
  }
}

/** How a volume or a network is more than the stack's own, if it is. */
function reachOf(item: Volume | Network, stack: string): string | undefined {
  if (item.external) return 'is external';
  if (item.name !== `${stack}_${item.key}`) return 'has a name of its own, by which it could be shared';
  if (!/^(local|bridge)$/.test(item.driver ?? 'local')) return 'has a driver of its own';
  if (Object.keys(item.driverOptions ?? {}).length > 0) return 'has driver options';
  // A subnet becomes a route of the host's.
  return 'ipam' in item && item.ipam ? 'chooses its addresses' : undefined;
}

/** All that a service asks of the host, or of other stacks. */
export function privilegesOf({ stack, name, container, mounts, networks, build }: Service): PathProblem[] {
  const found: PathProblem[] = [];
  const add = (what: string, ...path: Path): void =>
    void found.push({ path: ['services', name, ...path], message: `${what} is privileged, and not allowed here` });

  for (const key of Object.keys(container) as Key[]) {
    if (container[key] !== undefined && !isHarmless(key, container)) add('This setting', 'container', key);
  }
  for (const mount of mounts) {
    const reach = mount.type === 'named' && reachOf(mount.volume, stack);
    if (reach) add(`The volume "${mount.volume.key}" ${reach}; that`, 'volumes');
    if (mount.type === 'host') add(`The host path ${mount.source}`, 'volumes');
    if (mount.type === 'project' && /shared|slave/.test(mount.bind?.propagation ?? ''))
      add('Mount propagation', 'volumes');
  }
  for (const { network, driverOptions = {} } of networks) {
    const reach = Object.keys(driverOptions).length > 0 ? 'has driver options' : reachOf(network, stack);
    if (reach) add(`The network "${network.key}" ${reach}; that`, 'networks');
  }
  if (build?.entitlements?.length) add('An entitlement', 'build', 'entitlements');
  if (!/^(none|default)$/.test(build?.network ?? 'none')) add("A build's own network", 'build', 'network');
  return found;
}
