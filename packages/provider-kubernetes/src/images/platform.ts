import { groupBy } from '@pctl/core/provider';
import { ignoring } from '../api/connection';
import type { Manifest } from '../api/kinds';
import type { Scope } from '../cluster/scope';
import { platformNamed } from '../manifests/image';
import type { ClusterService } from '../manifests/meta';

/** The platforms of the nodes that take ordinary pods, the most common first. */
export function platformsOf(nodes: Pick<Manifest<'Node'>, 'metadata' | 'spec'>[]): string[] {
  const linux = nodes.filter(({ metadata }) => metadata.labels?.['kubernetes.io/os'] === 'linux');
  const open = linux.filter(({ spec }) => !spec?.taints?.some(({ effect }) => effect !== 'PreferNoSchedule'));
  const groups = groupBy(
    open.length > 0 ? open : linux,
    ({ metadata }) => metadata.labels?.['kubernetes.io/arch'] ?? '',
  );
  return [...groups]
    .sort(([a, as], [b, bs]) => bs.length - as.length || (a < b ? -1 : 1))
    .map(([arch]) => `linux/${arch}`);
}

/** What to build for. On a mixed cluster, an image stays with the platform that it has. */
export async function platformFor(scope: Scope, { container }: ClusterService, earlier?: string): Promise<string> {
  const { api } = scope;
  if (container.platform) return platformNamed(container.platform);
  const found = await scope.once('platforms', async () =>
    platformsOf((await api.list('Node').catch(ignoring(403))) ?? []),
  );
  if (earlier && (found.length === 0 || found.includes(earlier))) return earlier;
  // Where nodes are hidden, or are made on demand, the API server's own platform is the best guess.
  return found[0] ?? (await api.connection.json<{ platform: string }>({ path: '/version' })).platform;
}
