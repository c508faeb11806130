import { normalize, relative, resolve } from 'node:path';
import { type Problem, problemsError } from '../base/errors';
import { isWithin } from '../base/paths';
import { NAME } from '../stack/fields';
import type { Path, PathProblem } from '../stack/issues';
import type { Service } from '../stack/model';
import { normalizeStack } from '../stack/normalize';
import { asMap } from '../stack/references';
import type { Stack, StackService } from '../stack/schema';
import type { Source } from '../stack/source';
import { locateProblem } from '../stack/validate';
import { buildObjections, isOthersImage } from './build';
import type { Confinement } from './paths';
import { isConfined, OUTSIDE } from './paths';
import { privilegesOf } from './privileges';

const MAX_SERVICES = 100;
const MAX_REPLICAS = 100;
const MAX_MOUNTS = 500;

interface Setting {
  dir: string;
  confine: Confinement;
  /** The provider that the stack is sent to. */
  provider?: string;
  services: Service[];
  /** The stack's own folders that some service may write to. */
  written: string[];
}

function objectionToSource(source: string, { dir, confine, written }: Setting): string | undefined {
  const path = resolve(dir, source);
  const isDirect = normalize(source) === (relative(dir, path) || '.');
  if (!isDirect || !isConfined(path, confine)) return `${source} ${OUTSIDE}`;
  // The engine follows the path anew at each start, and by then a container may have put a link in its way.
  const outer = confine.privileged
    ? undefined
    : written.find((other) => other !== source && isWithin(resolve(dir, other), path));
  return outer && `${source} is inside the writable mount ${outer}; that is privileged, and not allowed here`;
}

function objectionsTo(service: Service, setting: Setting): PathProblem[] {
  const { dir, confine, provider, services } = setting;
  const { name, build, image, mounts, networks } = service;
  const found: PathProblem[] = [];
  const add = (message: string, ...path: Path): void => void found.push({ path: ['services', name, ...path], message });

  if (!['docker', provider].includes(service.provider) || Object.keys(service.options).length > 0)
    add('A target cannot be chosen here', 'provider');
  if (service.registry) add('A registry cannot be chosen here', 'registry');
  if (service.replicas.max > MAX_REPLICAS) add(`A service can have ${MAX_REPLICAS} replicas at most here`, 'scale');
  if (image && !build && isOthersImage(image)) add(`The image ${image} may be another stack's`, 'image');
  for (const mount of mounts) {
    const objection = mount.type === 'project' && objectionToSource(mount.source, setting);
    if (objection) add(objection, 'volumes');
    if (mount.type === 'image' && isOthersImage(mount.image))
      add(`The image ${mount.image} may be another stack's`, 'volumes');
    if (mount.type === 'named' && !NAME.test(mount.volume.key))
      add(`"${mount.volume.key}" is not the name of a volume`, 'volumes');
  }
  for (const { network } of networks)
    if (!NAME.test(network.key)) add(`"${network.key}" is not the name of a network`, 'networks');
  if (build) {
    const builtNames = services.flatMap((other) =>
      other.build && other.image && other.image !== image ? other.image.replace(/:latest$/, '') : [],
    );
    for (const { message, path } of buildObjections(build, { dir, confine, builtNames }))
      add(message, 'build', ...path);
  }
  return confine.privileged ? found : [...found, ...privilegesOf(service)];
}

/** Names of images and containers are the whole engine's, so that one stack could take another's. */
function withoutGlobalNames(written: StackService, { build, container }: Service, confine: Confinement): StackService {
  const service = build ? { ...written, build, image: undefined } : written;
  const { name, ...settings } = container;
  if (!name || confine.privileged) return service;
  if (container.networkMode) return { ...service, container: settings };
  const joined = Object.entries(asMap(service.networks));
  const networks = (joined.length > 0 ? joined : ([['default', {}]] as typeof joined)).map(([key, attachment]) => [
    key,
    { ...attachment, aliases: [...(attachment.aliases ?? []), name] },
  ]);
  return { ...service, container: settings, networks: Object.fromEntries(networks) };
}

/** Refuses what an untrusted stack may not do, and returns it without the names that are not its own to give. */
export function confineServices(
  stack: Stack,
  source: Source,
  confine: Confinement,
  provider?: string,
): { stack: Stack; warnings: Problem[] } {
  const located = (problems: PathProblem[]): Problem[] => problems.map((problem) => locateProblem(problem, source));
  const services = normalizeStack(stack);
  const mounts = services.flatMap((service) => service.mounts);
  const written = [
    ...new Set(mounts.flatMap((mount) => (mount.type === 'project' && !mount.readOnly ? mount.source : []))),
  ];
  const problems =
    services.length > MAX_SERVICES || mounts.length > MAX_MOUNTS
      ? [
          {
            path: ['services'],
            message: `A stack can have ${MAX_MOUNTS} mounts and ${MAX_SERVICES} services at most here`,
          },
        ]
      : services.flatMap((service) => objectionsTo(service, { dir: source.dir, confine, provider, services, written }));
  if (stack.plugin.length > 0) problems.push({ path: ['plugin'], message: 'Plugins cannot be loaded here' });
  if (problems.length > 0) throw problemsError('The stack is not allowed:', located(problems), 'refused');

  const renamed = services.filter(({ container }) => container.name && !confine.privileged);
  const warnings = renamed.map(({ name, id, container }) => ({
    path: ['services', name, 'container', 'name'],
    message: `The container is called ${id} here; the stack's other services still reach it as ${container.name}`,
  }));
  const confined = services.map((service) => [
    service.name,
    withoutGlobalNames(stack.services[service.name] as StackService, service, confine),
  ]);
  return { stack: { ...stack, services: Object.fromEntries(confined) }, warnings: located(warnings) };
}
