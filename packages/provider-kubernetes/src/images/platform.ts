import { groupBy } from '@pctl/core/provider';
import type { Manifest } from '../api/kinds';
import type { Scope } from '../cluster/scope';
import { platformNamed } from '../manifests/image';
import type { ClusterService } from '../manifests/meta';

/** The platforms of the nodes that take ordinary pods, the most common first. */
export function platformsOf(nodes: Manifest<'Node'>[]): string[] {
  const linux = nodes.filter(({ metadata }) => metadata.labels?.['kubernetes.io/os'] === 'linux');
  const open = linux.filter(({ spec }) => !spec?.taints?.some(({ effect }) => effect !== 'PreferNoSchedule'));
  const platformOf = ({ metadata }: Manifest<'Node'>): string =>
    `linux/${metadata.labels?.['kubernetes.io/arch'] ?? ''}`;
  const groups = groupBy(open.length > 0 ? open : linux, platformOf);
  const count = (platform: string): number => groups.get(platform)?.length ?? 0;
  return [...groups.keys()].sort().sort((a, b) => count(b) - count(a));
}

/** What to build for. On a mixed cluster, an image stays with the platform that it has. */
export async function platformFor(scope: Scope, { container }: ClusterService, earlier?: string): Promise<string> {
  const { api } = scope;
  if (container.platform) return platformNamed(container.platform);
  const found = platformsOf((await scope.listAll('Node')) ?? []);
  if (earlier && (found.length === 0 || found.includes(earlier))) return earlier;
  // Where nodes are hidden, or are made on demand, the API server's own platform is the best guess.
  return found[0] ?? (await api.connection.json<{ platform: string }>({ path: '/version' })).platform;
}
