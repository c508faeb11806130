// Which services may have looked another's name up. No file says so for certain, so this errs towards yes. All of it is pure.
import { dataStoreOf, declaredPorts } from '../stack/listening';
import type { Service } from '../stack/model';

const DATA_STORE_IMAGE =
  /(^|\/)(postgres(ql)?|postgis|pgvector|timescaledb|mysql|mariadb|mongo(db)?|redis|valkey|memcached|rabbitmq|elasticsearch)([:@]|$)/;

/** Its own, or those of the service whose network namespace it shares. */
function networksOf(service: Service, services: Service[]): string[] {
  const owner = services.find(({ name }) => service.container.networkMode === `service:${name}`) ?? service;
  return owner.networks.map(({ network }) => network.name);
}

function dependenciesOf(service: Service, services: Service[]): Set<string> {
  const found = new Set([service.name]);
  for (const name of found)
    for (const need of services.find((each) => each.name === name)?.dependsOn ?? []) found.add(need.service);
  return found;
}

function dependsOn(client: Service, service: Service): boolean {
  return client.dependsOn.some((need) => need.service === service.name);
}

/** The client's settings name the service, or it mounts files, which may. */
export function mayName(client: Service, service: Service): boolean {
  if (dependsOn(client, service) || client.mounts.some(({ type }) => type === 'project' || type === 'inline'))
    return true;
  const texts = [...Object.values(client.env), ...(client.command ?? []), ...(client.entrypoint ?? [])];
  const words = new Set(texts.flatMap((text) => text.split(/[^\w.-]+/)));
  const aliases = service.networks.flatMap((attachment) => attachment.aliases ?? []);
  return [service.name, ...aliases].some((name) => words.has(name));
}

/**
 * The services that keep running on one of `networks`, by default any of this one's. A data store, and what this one
 * itself depends on, count only if there is a sign that they call it.
 */
export function clientsOf(service: Service, services: Service[], networks = networksOf(service, [])): Service[] {
  const dependencies = dependenciesOf(service, services);
  return services.filter((other) => {
    if (other.name === service.name || other.job || other.replicas.max === 0) return false;
    if (other.container.networkMode === `service:${service.name}`) return false;
    if (!networksOf(other, services).some((name) => networks.includes(name))) return false;
    if (DATA_STORE_IMAGE.test(other.image ?? '')) return dependsOn(other, service);
    // A data store's port may also be that of a proxy before one.
    const isUnlikely = dependencies.has(other.name) || declaredPorts(other).some(dataStoreOf);
    return !isUnlikely || mayName(other, service);
  });
}
