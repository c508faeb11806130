import { type Address, groupBy, type Mount, type Objections } from '@pctl/core/provider';
import { keyOf } from '../api/kinds';
import type { Flavour } from '../base/flavour';
import { nameOf } from '../base/names';
import { accountOf } from '../manifests/access';
import { securityOption } from '../manifests/container';
import type { ClusterService } from '../manifests/meta';
import { domainsOf, networkObjects } from '../manifests/network';
import { extraHostOf, isAnnotationKey } from '../manifests/pod';
import { commonClaim, isShared } from '../manifests/storage';

export function missingOptions({ required = [] }: Flavour, address: Address): string | undefined {
  return required.every((key) => address[key]) ? undefined : `missing required options (${required.join(', ')})`;
}

function* mountRefusals({ mounts }: ClusterService): Generator<string> {
  for (const mount of mounts) {
    if (mount.type === 'host') {
      const isSocket = /docker\.sock$/.test(mount.source);
      yield `mounts ${isSocket ? 'the Docker socket' : 'the host path'} ${mount.source}, which a cluster does not have`;
    }
    if (mount.type === 'named' && Object.keys(mount.volume.driverOptions ?? {}).length > 0)
      yield `mounts the volume "${mount.volume.key}", whose driver options a claim cannot follow; make the claim yourself, and mark the volume as external`;
  }
}

function* refusalsOf(service: ClusterService, flavour: Flavour): Generator<string> {
  const { build, registry, entrypoint, command, env, container, options, ports } = service;
  if (build && !registry) yield 'requires registry for Dockerfile builds; set one in the file, or pass --registry';
  if (isShared(service) && options.storage?.name !== flavour.shared?.name) {
    const remedy = flavour.shared ? `write "${flavour.shared.name}"` : 'give a storage class';
    yield `asks for the unknown storage "${options.storage?.name}"; ${remedy}`;
  }
  if (entrypoint?.length === 0 && !command?.length) yield 'has an empty entrypoint, and so needs a command';
  for (const key of Object.keys(env))
    if (!/^(?!\.$|\.\.)[\w.-]+$/.test(key)) yield `has the variable "${key}", whose name a Secret cannot hold`;
  for (const option of container.securityOpt ?? [])
    if (!securityOption(option)) yield `has the security option "${option}", which a pod cannot have`;
  for (const hooks of [container.postStart ?? [], container.preStop ?? []])
    if (hooks.length > 1 || hooks.some((hook) => hook.user || hook.privileged || hook.workingDir || hook.env))
      yield 'has hooks that a pod cannot run: it takes one of each kind, with a command alone';
  for (const [outer, same] of groupBy(ports, ({ host, container, protocol }) => `${host ?? container}/${protocol}`))
    if (new Set(same.map((port) => port.container)).size > 1) yield `leads port ${outer} to two container ports`;
  yield* mountRefusals(service);
}

function* warningsOf(service: ClusterService, services: ClusterService[]): Generator<string> {
  const { container, networks, replicas, mounts } = service;
  if (replicas.min === 0 && replicas.max > 1)
    yield 'keeps one replica at least, since an autoscaler cannot start from none';
  for (const entry of container.extraHosts ?? [])
    if (!extraHostOf(entry))
      yield `does not get the extra host "${entry}": a pod takes only a DNS name with an IP address`;
  for (const key of Object.keys({ ...container.labels, ...container.annotations }))
    if (!isAnnotationKey(key)) yield `does not get the label "${key}", whose name Kubernetes does not allow`;
  for (const { network, aliases: _, priority: __, ...rest } of networks) {
    if (network.internal) yield `can reach the outside, though its network "${network.key}" is internal`;
    if (network.external) yield `finds only what is in its namespace, and not the external network "${network.key}"`;
    for (const [key, value] of Object.entries(rest))
      if (value !== undefined) yield `does not get its ${key} on network "${network.key}"`;
  }
  const keys = new Set(networks.map(({ network }) => network.key));
  const apart = services.filter(
    (other) => other !== service && !other.networks.some(({ network }) => keys.has(network.key)),
  );
  if (apart.length > 0 && keys.size > 0)
    yield `can be reached by ${apart.map(({ name }) => `"${name}"`).join(', ')}, since networks keep no pods apart`;
  const sources = (some: Mount[]): string[] => some.flatMap((mount) => (mount.type === 'project' ? mount.source : []));
  const written = new Set(sources(services.flatMap((other) => other.mounts).filter(({ readOnly }) => !readOnly)));
  for (const outer of new Set(sources(mounts)))
    for (const inner of new Set(
      sources(services.filter((other) => other !== service).flatMap((other) => other.mounts)),
    ))
      if (
        inner !== outer &&
        `./${inner}`.startsWith(outer === '.' ? './' : `./${outer}/`) &&
        (written.has(inner) || written.has(outer))
      )
        yield `does not share what is written to ${inner} through ${outer}, since each mounted folder is stored apart`;
  for (const mount of mounts)
    if (mount.type === 'named' && (mount.volume.driver ?? 'local') !== 'local')
      yield `gets a claim for "${mount.volume.key}", without the driver "${mount.volume.driver}"`;
}

/** Pairs of what there can be only one of, and who wants it. */
function wantsOf(service: ClusterService): [string, string][] {
  const who = `service "${service.name}"`;
  const objects = networkObjects({ service });
  const domains = objects.flatMap(domainsOf);
  const volumes = service.mounts.flatMap((mount): [string, string][] =>
    mount.type === 'named' ? [[`Claim/${commonClaim(service, mount)}`, `volume "${mount.volume.name}"`]] : [],
  );
  const things = [
    ...objects.map(keyOf),
    ...domains.map((domain) => `domain ${domain}`),
    `Claim/${nameOf(service, 'storage')}`,
  ];
  return [...things.map((thing): [string, string] => [thing, who]), ...volumes];
}

/** Equal for rules that allow the same, however they are laid out. */
function grantsOf({ options: { rbac = [] } }: ClusterService): string {
  const grants = rbac.flatMap(({ resources, verbs }) =>
    resources.flatMap((what) => verbs.map((verb) => `${verb} ${what}`)),
  );
  return [...new Set(grants)].sort().join();
}

function* clashes(services: ClusterService[]): Generator<string> {
  const told = new Set<string>();
  for (const [thing, wants] of groupBy(services.flatMap(wantsOf), ([wanted]) => wanted)) {
    const rivals = [...new Set(wants.map(([, who]) => who))].join(' and ');
    if (rivals.includes('" and ') && !told.has(rivals)) yield `${rivals} would both need ${thing}; rename one`;
    told.add(rivals);
  }
  const ruled = services.filter(({ options }) => options.rbac?.length);
  for (const [account, same] of groupBy(ruled, (service) => accountOf(service) ?? ''))
    if (new Set(same.map(grantsOf)).size > 1)
      yield `${same.map(({ name }) => `service "${name}"`).join(' and ')} give the account "${account}" different rbac; give them the same rules, or each its own account`;
  const users = services.flatMap((service) =>
    service.mounts.flatMap((mount) => (mount.type === 'named' && !mount.volume.external ? { service, mount } : [])),
  );
  for (const [key, same] of groupBy(users, ({ mount }) => mount.volume.key))
    if (new Set(same.map(({ service }) => service.options.storage?.id)).size > 1)
      yield `the services that mount the volume "${key}" would not see the same files; give them the same storage`;
}

/** All that can be said against a stack without asking the cluster. */
export function validate(services: ClusterService[], address: Address, flavour: Flavour): Objections {
  const missing = missingOptions(flavour, address);
  const about = (say: (service: ClusterService) => Iterable<string>): string[] =>
    services.flatMap((service) =>
      [...say(service)].map((text) => `[${flavour.name}] service "${service.name}" ${text}`),
    );
  return {
    warnings: about((service) => warningsOf(service, services)),
    refusals: [
      ...about(() => (missing ? [missing] : [])),
      ...about((service) => refusalsOf(service, flavour)),
      ...[...clashes(services)].map((text) => `[${flavour.name}] ${text}`),
    ],
  };
}
