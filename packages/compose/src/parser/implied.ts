import type { ComposeService, Sections } from './types';

export type Resource = Exclude<keyof Sections, 'services'>;
/** The resources that get a name on the target. */
export const NAMED_KINDS = ['networks', 'volumes', 'secrets', 'configs'] as const;

/** A name that a service mentions, and where in the service. */
export interface Mention {
  name: string;
  path: (string | number)[];
}

/** The services that `links`, `volumes_from` and shared namespaces name. */
export function impliedDependencies(service: ComposeService): Mention[] {
  const named = (key: 'links' | 'volumes_from'): Mention[] =>
    (service[key] ?? []).flatMap((entry, index) =>
      key === 'volumes_from' && entry.startsWith('container:')
        ? []
        : { name: entry.split(':', 1).join(), path: [key, index] },
    );
  const shared = (['network_mode', 'ipc', 'pid', 'uts'] as const).flatMap((key) =>
    service[key]?.startsWith('service:') ? { name: service[key].slice('service:'.length), path: [key] } : [],
  );
  return [...named('links'), ...shared, ...named('volumes_from')];
}

/** The top-level resources of one kind that a service uses. */
export function mentionsOf(service: ComposeService, kind: Resource): Mention[] {
  const sources = (entries: { source?: string }[] | undefined, ...path: string[]): Mention[] =>
    (entries ?? []).map(({ source = '' }, index) => ({ name: source, path: [...path, index] }));
  if (kind === 'networks' || kind === 'models') {
    return Object.keys(service[kind] ?? {}).map((name) => ({ name, path: [kind, name] }));
  }
  if (kind === 'volumes') {
    return sources(service.volumes, kind).filter(
      ({ name }, index) => name && service.volumes?.[index]?.type === 'volume',
    );
  }
  return [
    ...sources(service[kind], kind),
    ...(kind === 'secrets' ? sources(service.build?.secrets, 'build', kind) : []),
  ];
}

/** The resources of one kind that some active service uses. */
export function inUse<Kind extends Resource>(project: Sections, kind: Kind): Sections[Kind];
export function inUse(project: Sections, kind: Resource): Record<string, unknown> {
  const names = new Set(
    Object.values(project.services).flatMap((service) => mentionsOf(service, kind).map(({ name }) => name)),
  );
  return Object.fromEntries(Object.entries(project[kind]).filter(([name]) => names.has(name)));
}

/** Writes out what Compose takes for granted: the default network, resource names and implied dependencies. */
export function addImplied(project: Sections, name: string): void {
  for (const service of Object.values(project.services)) {
    const joinsDefault = service.network_mode === undefined && !service.provider;
    if (joinsDefault && Object.keys(service.networks ?? {}).length === 0) service.networks = { default: null };
    if (joinsDefault && service.networks?.default !== undefined) project.networks.default ??= {};

    const implied = impliedDependencies(service).map(({ name, path }) => [
      name,
      { condition: 'service_started', restart: path[0] !== 'volumes_from', required: true },
    ]);
    if (implied.length > 0) service.depends_on = { ...Object.fromEntries(implied.reverse()), ...service.depends_on };
    if (service.deploy && service.scale !== undefined) service.deploy.replicas ??= service.scale;
    for (const hook of service.pre_start ?? []) hook.image ||= service.image;
  }
  for (const kind of NAMED_KINDS) {
    for (const [key, resource] of Object.entries(project[kind])) {
      resource.name ??= resource.external ? key : `${name}_${key}`;
    }
  }
}
