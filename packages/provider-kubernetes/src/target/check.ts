import { type CheckContext, type CheckResult, type DesiredService, dataStoreOf, revisionId } from '@pctl/core/provider';
import { ignoring } from '../api/connection';
import { type Manifest, manifest } from '../api/kinds';
import { nameOf } from '../base/names';
import type { Options } from '../base/options';
import type { Scope } from '../cluster/scope';
import { accountOf, rbacObjects } from '../manifests/access';
import { type ClusterService, metadataOf } from '../manifests/meta';
import { domainsOf, networkObjects, publicPorts } from '../manifests/network';
import { fleetingPaths, NO_STORE, slotsOf } from '../manifests/storage';
import { gapOf, isAutoscaled } from '../manifests/workload';
import { checkFiles } from '../stack/local-files';
import { remarksOn } from '../stack/remarks';
import { checkClaims } from '../storage/claims';
import { findConflicts } from '../storage/conflicts';
import { storesOf } from '../storage/stores';
import { domainClaim } from './observe';

async function nameRefusals(scope: Scope, service: ClusterService, network: Manifest[]): Promise<string[]> {
  const kinds = [service.job ? 'Job' : 'Deployment', ...(isAutoscaled(service) ? ['HorizontalPodAutoscaler'] : [])];
  const objects = [
    ...(kinds as ('Job' | 'Deployment')[]).map((kind) => manifest(kind, metadataOf(service), {})),
    ...rbacObjects(service, scope.api.namespace),
    ...network,
  ];
  const found = await Promise.all(objects.map(({ kind, metadata }) => scope.api.get(kind, metadata.name)));
  return found.flatMap((live) => {
    if (!live || scope.owns(live)) return [];
    const isShort = live.kind === 'Service' && !live.metadata.name.startsWith(nameOf(service));
    return `${scope.takenBy(live)}; use another namespace or name${isShort ? ', or set the option shortNames to false' : ''}`;
  });
}

async function domainRefusals(scope: Scope, domains: string[]): Promise<string[]> {
  const { api } = scope;
  if (domains.length === 0) return [];
  const all = await scope.once(
    'ingresses',
    async () => (await api.list('Ingress', { everywhere: true }).catch(ignoring(403))) ?? api.list('Ingress'),
  );
  // The same stack in another namespace may be moving here, or be a deployment of its own that must keep its traffic.
  const holder = (ingress: Manifest): string =>
    scope.owns(ingress)
      ? `this stack has it in namespace "${ingress.metadata.namespace}". To move the stack, deploy it here without the domain, and then with it; a second deployment needs a domain of its own`
      : scope.takenBy(ingress);
  return all
    .filter((ingress) => !scope.owns(ingress) || ingress.metadata.namespace !== api.namespace)
    .flatMap((ingress) =>
      domainsOf(ingress).flatMap((domain) =>
        domains.includes(domain) ? `the domain ${domain} is taken: ${holder(ingress)}` : [],
      ),
    );
}

async function accountRefusals({ api }: Scope, service: ClusterService, all: ClusterService[]): Promise<string[]> {
  const name = service.options.serviceAccount;
  const isMade = all.some((other) => other.options.rbac?.length && accountOf(other) === name);
  if (!name || name === 'default' || isMade || (await api.get('ServiceAccount', name))) return [];
  return [`namespace "${api.namespace}" has no service account "${name}"; create it, or give the option rbac`];
}

async function clusterWarnings(scope: Scope, service: ClusterService): Promise<string[]> {
  const { api } = scope;
  const warnings: string[] = [];
  if (service.routes.length > 0) {
    const classes = await scope.once('ingress classes', () => api.list('IngressClass').catch(ignoring(403)));
    const asked = service.options.ingress?.class;
    const fits = ({ metadata }: Manifest): boolean =>
      asked
        ? metadata.name === asked
        : metadata.annotations?.['ingressclass.kubernetes.io/is-default-class'] === 'true';
    if (classes && !classes.some(fits))
      warnings.push(
        `the cluster has no ${asked ? `ingress class "${asked}"` : 'default ingress class'}, so nothing may serve the domain; see the option ingress.class`,
      );
  }
  if (isAutoscaled(service)) {
    const ask = (): Promise<unknown> => api.connection.text({ path: '/apis/metrics.k8s.io' }).catch(ignoring(403, 404));
    if (!(await scope.once('metrics', ask)))
      warnings.push('the cluster has no metrics server, so the autoscaler cannot follow the load');
  }
  return warnings;
}

/** A development file publishes its database's port, and a `serviceType` for the whole stack would open that to the world. */
function openDataStores(service: ClusterService): string[] {
  return publicPorts(service).flatMap(({ container, host, address, protocol }) => {
    const store = dataStoreOf(container);
    if (!store || address || protocol !== 'tcp') return [];
    const mapping = `${host ?? ''}:${container}`;
    return `port ${container} is ${store}'s, and with no address a ${service.options.serviceType} opens it to the world. Write "127.0.0.1:${mapping}" to keep it inside the cluster, or "0.0.0.0:${mapping}" for everyone`;
  });
}

export async function check(
  scope: Scope,
  wanted: DesiredService<Options>,
  context: CheckContext<Options>,
): Promise<CheckResult> {
  const { service } = wanted;
  const { image, services, held, recorded } = context;
  const stored = { ...wanted, image };
  const slots = slotsOf(stored);
  // Core then sees that an empty volume would take the place of the data.
  const emptied = fleetingPaths(stored).filter((path) => held.some((mount) => mount.path === path));
  const data = [
    ...(await storesOf(scope, service, slots, context)),
    ...emptied.map((path) => ({ path, store: NO_STORE, readOnly: true })),
  ];
  const network = networkObjects(stored);
  const domains = network.flatMap(domainsOf);
  const [claims, warnings, ...refusals] = await Promise.all([
    checkClaims(scope, service, slots, services),
    clusterWarnings(scope, service),
    nameRefusals(scope, service, network),
    domainRefusals(scope, domains),
    accountRefusals(scope, service, services),
  ]);
  const files = recorded
    ? { warnings: [], refusals: [] }
    : checkFiles(
        wanted,
        held.map(({ path }) => path),
      );

  const remarks = remarksOn(stored, services);
  // What has been released can still be repaired, scaled and brought back.
  const isReleased = recorded || (image && revisionId(wanted, image) === context.previous?.id);
  (isReleased ? warnings : refusals[0]).push(...openDataStores(service));
  return {
    data,
    gap: service.job ? undefined : gapOf({ service, data }),
    withheld: Object.keys(wanted.contents),
    conflicts: recorded ? [] : await findConflicts(scope, wanted, data, context.previous),
    claims: domains.map(domainClaim),
    notes: remarks.notes,
    warnings: [...warnings, ...remarks.warnings, ...claims.warnings, ...files.warnings],
    refusals: [...refusals.flat(), ...claims.refusals, ...files.refusals],
  };
}
