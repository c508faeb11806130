import { canonical, declaredPorts, servedPorts } from '@pctl/core/provider';
import { healthCommandOf, inspectImage } from '@pctl/engine';
import type Dockerode from 'dockerode';
import type { ApplyContext, Host, Revision, Service } from '../base/host';
import type { Container } from '../containers/container';
import { openPorts, socketsOf } from '../containers/sockets';
import { tcpPorts } from '../traffic/check-routes';
import type { Expectations } from './verdict';

/** What the version that is being replaced listens on. */
export type Before = Pick<Expectations, 'served' | 'incidental'>;

function namedPorts(service: Service): number[] {
  return [...declaredPorts(service), ...service.routes.flatMap(({ port }) => port ?? [])];
}

/** In a shared namespace, only a port that the file names can be told from the neighbours'. */
export function isBlind(service: Service): boolean {
  return namedPorts(service).length === 0 && /^(host$|service:|container:)/.test(service.container.networkMode ?? '');
}

/** Those of the open ports that are worth recording. The kernel hands out the high ones anew at each start. */
export function servingPorts(open: number[], named: number[]): number[] {
  return open.filter((port) => (named.length > 0 ? named.includes(port) : port < 32_768)).sort((a, b) => a - b);
}

/** The release's record is completed by a look at what runs, since a port may have opened after the commit. */
export async function lookAtPredecessors(
  host: Host,
  revision: Revision,
  predecessors: Container[],
  context: ApplyContext,
): Promise<Before> {
  const { previous } = context;
  const recorded = servedPorts(revision, context);
  const running = predecessors.find(({ info, revision: id }) => info.State.Running && id === previous?.id);
  if (!previous || !running || context.recorded || isBlind(revision.service))
    return { served: recorded, incidental: [] };
  const open = openPorts((await socketsOf(host, running.info)) ?? []);
  const named = namedPorts(previous.service);
  const exposed = tcpPorts(running.info.Config.ExposedPorts);
  return {
    served: [...new Set([...recorded, ...servingPorts(open, named)])],
    incidental: open.filter((port) => !named.includes(port) && !exposed.includes(port)),
  };
}

/** A command of options alone, such as `-c max_connections=200`, goes to the image's own program. */
function runsImage({ entrypoint, command = [] }: Service, image: Dockerode.ImageInspectInfo['Config']): boolean {
  if (entrypoint && canonical(entrypoint) !== canonical(image.Entrypoint)) return false;
  const [program] = command;
  if (program === undefined || program.startsWith('-')) return true;
  return canonical(command) === canonical(image.Cmd) || canonical([program]) === canonical(image.Cmd);
}

export async function expectationsOf(
  host: Host,
  { service, image }: Revision,
  { info }: Container,
  context: ApplyContext,
  before: Before,
): Promise<Expectations> {
  const exposed = tcpPorts(info.Config.ExposedPorts);
  const found =
    exposed.length > 0 && !service.job
      ? await host.once(`image ${image.id}`, () => inspectImage(host.engine, info.Image))
      : undefined;
  const isOwnProgram = found !== undefined && runsImage(service, found.Config);
  const isDatabase = isOwnProgram && Object.keys(found.Config.Volumes ?? {}).length > 0;
  const ports = declaredPorts(service);
  // A port that the file gives and the image does not is no promise of the image's.
  const isImagePort = tcpPorts(found?.Config.ExposedPorts).some((port) => ports.length === 0 || ports.includes(port));
  const programOf = ({ entrypoint, command }: Service): string => canonical([entrypoint, command]);
  const isSameProgram = programOf(context.previous?.service ?? service) === programOf(service);
  return {
    ...before,
    imagePorts: isSameProgram && service.routes.length === 0 ? exposed : [],
    job: service.job,
    hasCheck: healthCommandOf(info.Config) !== undefined,
    ports,
    hasPorts: service.ports.length + service.expose.length + service.routes.length > 0,
    exposed,
    routes: service.routes.map(({ port }) => port),
    replacing: context.replacing,
    runsImage: isOwnProgram,
    setUp: context.settingUp ? (isDatabase && isImagePort ? 'database' : 'other') : undefined,
  };
}
