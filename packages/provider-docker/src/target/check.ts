import {
  type CheckContext,
  type CheckResult,
  isFixed,
  memoized,
  type Port,
  type Protocol,
  portsCollide,
} from '@pctl/core/provider';
import type Dockerode from 'dockerode';
import type { DesiredService, Host, Service } from '../base/host';
import { FRONT_OF, HELPER, OWNER, SERVICE, STACK } from '../base/labels';
import { containerName } from '../base/names';
import type { DockerOptions } from '../base/options';
import { gapOf, isFronted, portClaim } from '../base/strategy';
import { composeRefusal, composeVolumes, isComposeContainer } from '../containers/compose-takeover';
import type { Images } from '../images/images';
import { checkNetworks, findNetwork } from '../networks/networks';
import { checkStorage } from '../storage/check-storage';
import { checkRoutes } from '../traffic/check-routes';

type Listed = Dockerode.ContainerInfo;
type Context = CheckContext<DockerOptions>;

/** The settings that older engines would drop without a word, each with the API and Docker versions that it needs. */
const RECENT: [string, string, string, (service: Service) => unknown][] = [
  ['annotations', '1.43', '24', ({ container }) => container.annotations],
  [
    'a MAC address on a further network',
    '1.44',
    '25',
    ({ networks }) => networks.slice(1).some((each) => each.macAddress),
  ],
  [
    'a recursively read-only mount',
    '1.44',
    '25',
    ({ mounts }) => mounts.some((mount) => 'bind' in mount && mount.bind?.recursive === 'readonly'),
  ],
  [
    'a network without IPv4',
    '1.48',
    '28',
    ({ networks }) => networks.some(({ network }) => network.enableIpv4 === false),
  ],
  ['a volume subpath', '1.45', '26', ({ mounts }) => mounts.some((mount) => 'subpath' in mount && mount.subpath)],
  ['an image mount', '1.48', '28', ({ mounts }) => mounts.some(({ type }) => type === 'image')],
  [
    'an interface name or gateway priority',
    '1.48',
    '28',
    ({ networks }) => networks.some((each) => each.interfaceName || each.gatewayPriority),
  ],
];

const nameOf = ({ Names }: Listed): string => Names[0]?.slice(1) ?? '';

/** Answers whether services can be deployed, from one look at the engine. */
export class Checker {
  private readonly containers = memoized<Listed[]>();
  private readonly networks = memoized<Dockerode.NetworkInspectInfo | undefined>();

  constructor(
    private readonly host: Host,
    private readonly images: Images,
  ) {}

  /** The service of ours that a container is an instance, or the front, of. */
  private serviceOf({ Labels }: Listed): string | undefined {
    const { stack } = this.host;
    if (Labels[HELPER] === 'front') return Labels[OWNER] === stack ? Labels[FRONT_OF] : undefined;
    return Labels['managed-by'] === 'pctl' && Labels[STACK] === stack
      ? Labels[SERVICE]?.slice(stack.length + 1)
      : undefined;
  }

  private rivals(service: Service, others: Listed[], ports: Port[], names: string[]): string[] {
    return others.flatMap((other) => {
      const owner =
        other.Labels[STACK] && other.Labels[STACK] !== this.host.stack ? ` of stack "${other.Labels[STACK]}"` : '';
      const held = (other.Ports ?? []).map(
        ({ PublicPort, IP, Type }): Port => ({
          container: 0,
          host: PublicPort,
          address: IP,
          protocol: Type as Protocol,
        }),
      );
      const port = ports.find((desired) => held.some((each) => portsCollide(each, desired)));
      if (port)
        return `Port ${port.host} is in use by the container ${nameOf(other)}${owner}; stop that, or give "${service.name}" another port`;
      if (!names.includes(nameOf(other))) return [];
      return `The name ${nameOf(other)} is taken by a container${owner || " that is not this service's"}; remove or rename that, or pass --name`;
    });
  }

  private notes({ service }: DesiredService, wasFronted: boolean | undefined): string[] {
    const open = service.ports.filter(({ address = '' }) => !/^(127\.|::1$)/.test(address));
    const listed = [
      ...new Set(
        open.map(({ host, protocol }) => `${host ?? 'a random port'}${protocol === 'tcp' ? '' : `/${protocol}`}`),
      ),
    ];
    return [
      ...(open.length > 0 && !this.host.engine.local ? [`public ports: ${listed.join(', ')}`] : []),
      ...(service.container.networkMode === 'host' && !this.host.engine.local
        ? ["public ports: all that it opens, on the host's network"]
        : []),
      ...(isFronted(service) ? ["a TCP front holds the host port, and hides clients' addresses"] : []),
      ...(wasFronted === !isFronted(service) && service.ports.some(isFixed)
        ? ['the host port changes hands, with a short gap']
        : []),
    ];
  }

  async check(desired: DesiredService, context: Context): Promise<CheckResult> {
    const { host } = this;
    const { service } = desired;
    const [all, image] = await Promise.all([
      this.containers('all', () => host.docker.listContainers({ all: true })),
      context.image && this.images.inspect(context.image.id),
    ]);
    const composes = all.filter((container) => isComposeContainer(container, host.stack));
    const held = [...context.held, ...composeVolumes(composes, service.name)];

    const willStop = (container: Listed): boolean =>
      [service.name, ...context.changing].includes(this.serviceOf(container) ?? '');
    const [networks, stores, routes] = await Promise.all([
      checkNetworks(
        host,
        service,
        (name) => this.networks(name, () => findNetwork(host, name)),
        (id) => all.some((each) => each.Id === id && willStop(each)),
      ),
      checkStorage(host, desired, context, { image, held }),
      checkRoutes(host, service, context.services, image),
    ]);
    const { data, withheld, conflicts } = stores;
    const names = Array.from({ length: service.replicas.max }, (_, index) => containerName(service, index + 1));
    const ports = [...(names.length > 0 ? service.ports.filter(isFixed) : []), ...routes.ports];
    const others = all.filter(
      (container) => !willStop(container) && !composes.includes(container) && container.Labels[HELPER] !== 'proxy',
    );
    const refusals = [
      ...this.rivals(service, others, ports, names),
      ...(networks.refusals ?? []),
      ...stores.refusals,
      ...routes.refusals,
    ];
    const isFirst = context.services.find(({ name }) => context.changing.includes(name))?.name === service.name;
    const composeRuns = isFirst && composeRefusal(composes, host.stack);
    if (composeRuns) refusals.push(composeRuns);
    // A container inherits its image's labels.
    if (image?.Config.Labels?.[HELPER])
      refusals.push(`The image has the label ${HELPER}, which is for pctl's own containers`);
    if (context.recorded && context.image && !image)
      refusals.push(`The image ${context.image.ref} of that release is gone from ${host.engine.description}`);
    for (const [what, api, version, isUsed] of RECENT) {
      if (isUsed(service) && !host.engine.supports(api))
        refusals.push(`${host.engine.description} is too old for ${what}, which needs Docker ${version}`);
    }

    const warnings = [...stores.warnings];
    const gap = service.job ? undefined : gapOf(service, data);
    if (gap && service.order === 'start-first') warnings.push(`it stops first, despite start-first: ${gap.message}`);

    const mine = all.filter((container) => this.serviceOf(container) === service.name && container.State === 'running');
    return {
      data,
      withheld,
      conflicts,
      refusals,
      warnings,
      gap: service.job ? undefined : (networks.gap ?? gap),
      claims: [
        ...names.map((name) => `name ${name}`),
        ...ports.map((port) => portClaim(port.host ?? 0, port.protocol)),
      ],
      notes: [
        ...this.notes(desired, mine.length > 0 ? mine.some(({ Labels }) => Labels[HELPER] === 'front') : undefined),
        ...stores.notes,
        ...routes.notes,
      ],
    };
  }
}
