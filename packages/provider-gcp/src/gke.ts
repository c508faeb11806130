import { type ConnectContext, didYouMean, PctlError } from '@pctl/core/provider';
import type { Cloud, Endpoint } from '@pctl/provider-kubernetes';
import { call, endpointOf, PATIENCE_MS } from './calls';
import { signIn } from './credentials';
import type { ClusterAddress } from './options';
import type { Repositories } from './registry';
import { isArtifactRegistry } from './registry-names';

/** The fields that we read of `google.container.v1.Cluster`. Google's client for it takes half a second to load. */
export interface Cluster {
  name: string;
  location: string;
  status?: string;
  endpoint?: string;
  masterAuth?: { clusterCaCertificate?: string };
  controlPlaneEndpointsConfig?: {
    dnsEndpointConfig?: { endpoint?: string; allowExternalTraffic?: boolean };
    ipEndpointsConfig?: { enabled?: boolean };
  };
}

/** The DNS endpoint is open to any network, where the IP one may be private or have a list of allowed addresses. */
export function placeOf(cluster: Cluster): Omit<Endpoint, 'token'> {
  const { name, status, endpoint, masterAuth, controlPlaneEndpointsConfig: config } = cluster;
  const dns = config?.dnsEndpointConfig;
  const hasIp = config?.ipEndpointsConfig?.enabled !== false && endpoint !== dns?.endpoint;
  if (status !== 'PROVISIONING' && status !== 'STOPPING') {
    if (dns?.endpoint && (dns.allowExternalTraffic || !hasIp)) return { server: `https://${dns.endpoint}` };
    if (endpoint) return { server: `https://${endpoint}`, ca: masterAuth?.clusterCaCertificate };
  }
  throw new PctlError('unreachable', `[gcp] cluster "${name}" cannot be used: its status is ${status}`);
}

function notFound({ project, zone, cluster }: ClusterAddress, others: Cluster[]): PctlError {
  const elsewhere = others.filter(({ name }) => name === cluster).map(({ location }) => location);
  const names = others.map(({ name }) => name);
  const hint = elsewhere.length > 0 ? `; there is one in ${elsewhere.join(' and ')}` : didYouMean(cluster, names);
  return new PctlError('unreachable', `[gcp] cluster "${cluster}" not found in ${project}/${zone}${hint}`);
}

export async function connect({ address, env, cwd, signal }: ConnectContext): Promise<Cloud> {
  const target = address as unknown as ClusterAddress;
  const { client, token } = await signIn(env, cwd);
  const get = async <Result>(path: string): Promise<Result> => {
    const url = new URL(`v1/projects/${target.project}/locations/${path}`, endpointOf('container', env));
    return (await client.request<Result>({ url, signal, timeout: PATIENCE_MS, retry: false })).data;
  };

  const what = `look up cluster "${target.cluster}" in ${target.project}/${target.zone}`;
  const cluster = await call({ what, permission: 'container.clusters.get', allow: [404], signal }, () =>
    get<Cluster>(`${target.zone}/clusters/${target.cluster}`),
  );
  if (!cluster) {
    // The list only makes the message better, and the caller may not be allowed to see it.
    const all = await get<{ clusters?: Cluster[] }>('-/clusters').catch(() => undefined);
    throw notFound(target, all?.clusters ?? []);
  }

  let opened: Promise<Repositories> | undefined;
  const repositories = (): Promise<Repositories> => {
    opened ??= import('./registry').then(({ openRepositories }) => openRepositories(client, target.project, env));
    return opened;
  };
  return {
    endpoint: { ...placeOf(cluster), token },
    registry: {
      async login(url) {
        if (!isArtifactRegistry(url)) throw new PctlError('invalid', `${url} is not in Artifact Registry`);
        return { username: 'oauth2accesstoken', password: await token() };
      },
      ensure: async (url) => (await repositories()).ensure(url),
      deleteTag: async (url, tag) => (await repositories()).deleteTag(url, tag),
    },
    accessAdvice: `give your Google account the role roles/container.developer in project ${target.project}`,
    close: async () => (await opened)?.close(),
  };
}
