import { canonical, type DataMount, labelsOf, type Objections } from '@pctl/core/provider';
import type Dockerode from 'dockerode';
import { type Host, type Service, unless } from '../base/host';
import { byLabels, COMPOSE_PROJECT, STACK, userLabels } from '../base/labels';
import { storageName, type VolumeFacts } from './bindings';

const PATH = 'pctl-path';
/** Marks, in a data mount's store, a folder rather than a volume. */
export const isFolder = (store: string): boolean => /[\\/]/.test(store);

export function findVolume(host: Host, name: string): Promise<Dockerode.VolumeInspectInfo | undefined> {
  return unless(host.docker.getVolume(name).inspect());
}

export async function ownVolumes(host: Host, service: Service): Promise<Pick<VolumeFacts, 'storagePath' | 'further'>> {
  const name = storageName(service);
  const found = (await host.docker.listVolumes({ filters: { name: [name] } })).Volumes ?? [];
  const storage = found.find(({ Name }) => Name === name);
  return {
    storagePath: storage && (storage.Labels?.[PATH] ?? ''),
    further: found.map(({ Name }) => Name).filter((other) => other.startsWith(`${name}-`)),
  };
}

/** A volume that only has our name, with no label and no container of ours to vouch for it, is the user's to delete. */
export function markForeign(host: Host, data: DataMount[], held: DataMount[]): Promise<DataMount[]> {
  return Promise.all(
    data.map(async (mount) => {
      if (mount.external || held.some(({ store, external }) => store === mount.store && !external)) return mount;
      const found = await findVolume(host, mount.store);
      const isForeign = found && !found.Labels?.[STACK] && found.Labels?.[COMPOSE_PROJECT] !== host.stack;
      return isForeign ? { ...mount, external: true } : mount;
    }),
  );
}

function requestFor(service: Service, { path, store }: DataMount): Dockerode.VolumeCreateOptions | undefined {
  const mount = service.mounts.find((each) => each.path === path);
  if (mount?.type !== 'named')
    return { Name: store, Driver: service.container.volumeDriver, Labels: { ...labelsOf(service), [PATH]: path } };
  const { key, external, driver, driverOptions, labels } = mount.volume;
  // Compose's labels let `docker compose up` take the volume back.
  const compose = { [COMPOSE_PROJECT]: service.stack, 'com.docker.compose.volume': key };
  const Labels = { ...userLabels(labels), ...compose, 'managed-by': 'pctl', [STACK]: service.stack };
  return external ? undefined : { Name: store, Driver: driver, DriverOpts: driverOptions, Labels };
}

/** Volumes are made as late as this, so that a deploy which is refused leaves no empty one to be mistaken for data. */
export async function ensureVolumes(host: Host, service: Service, data: DataMount[]): Promise<void> {
  await Promise.all(
    data
      .filter(({ store }) => !isFolder(store))
      .map((mount) =>
        host.once(`volume ${mount.store}`, async () => {
          const request = requestFor(service, mount);
          if (request && !(await findVolume(host, mount.store))) await host.docker.createVolume(request);
        }),
      ),
  );
}

export async function checkVolumes(host: Host, service: Service, data: DataMount[]): Promise<Required<Objections>> {
  const objections: Required<Objections> = { warnings: [], refusals: [] };
  for (const { path, store, external } of data.filter((mount) => !isFolder(mount.store))) {
    const mount = service.mounts.find((each) => each.path === path);
    const volume = mount?.type === 'named' ? mount.volume : undefined;
    const found = await findVolume(host, store);
    const owner = found?.Labels?.[STACK] ?? host.stack;
    const isSharedByName = volume && store !== `${host.stack}_${volume.key}`;
    if (!found && volume?.external)
      objections.refusals.push(
        `The external volume ${store} does not exist; create it with: docker volume create ${store}`,
      );
    if (external && !volume?.external)
      objections.warnings.push(`the volume ${store} was not made by pctl; it is used as it is, and never deleted`);
    if (owner !== host.stack && !isSharedByName)
      objections.refusals.push(`The volume ${store} belongs to stack "${owner}"; pass --name`);
    const settings = canonical([volume?.driver ?? 'local', volume?.driverOptions ?? {}]);
    if (found && volume && !volume.external && settings !== canonical([found.Driver, found.Options ?? {}])) {
      objections.warnings.push(
        `the volume ${store} keeps the driver and options that it was made with; give it a new name to change them`,
      );
    }
  }
  return objections;
}

/** Volumes with our label, and those that we took over: Compose's of this project, anonymous ones, and a service's own. */
export async function listVolumes(host: Host, held: DataMount[], external: ReadonlySet<string>): Promise<string[]> {
  const labelled =
    (await host.docker.listVolumes({ filters: byLabels({ 'managed-by': 'pctl', [STACK]: host.stack }) })).Volumes ?? [];
  const names = new Set(labelled.map(({ Name }) => Name));
  for (const { store, replica } of held.filter((mount) => !isFolder(mount.store) && !names.has(mount.store))) {
    const found = await findVolume(host, store);
    const isOwn = store.startsWith(`${host.stack}-`) && store.endsWith('-storage');
    if (found && !found.Labels?.[STACK] && (replica || isOwn || found.Labels?.[COMPOSE_PROJECT] === host.stack))
      names.add(store);
  }
  return [...names].filter((name) => !external.has(name)).sort();
}
