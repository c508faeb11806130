import { statSync } from 'node:fs';
import type { Diagnostic } from '@pctl/core/provider';
import { permanentName } from '../base/names';
import { reasons } from '../base/reasons';
import { type Container, type Expectation, isUp, LIMITS, restartOf } from './container';

function changedLimits({ info }: Container, { limits }: Expectation): string[] {
  // Zero or less is no drift: `docker update` cannot lift a limit, and an engine drops one that its kernel lacks.
  return LIMITS.filter((key) => {
    const actual = info.HostConfig[key];
    const isDefault = key === 'MemorySwap' && !limits[key] && actual === 2 * Number(limits.Memory);
    return actual && !(Number(actual) < 0) && actual !== limits[key] && !isDefault;
  });
}

/** A running container keeps the folder that it was started with, even when another has taken its path. */
function lostSources(container: Container, { live, inodes }: Expectation): string[] {
  function isLost(source: string): boolean {
    const stats = statSync(live[source] as string, { throwIfNoEntry: false });
    if (!stats) return true;
    const isAnother = stats.ino !== (inodes?.[source] ?? stats.ino);
    return isAnother && isUp(container) && stats.ctimeMs > Date.parse(container.info.State.StartedAt);
  }
  return Object.keys(live).filter(isLost);
}

/** The changes to a container that only a new one can undo. */
export function lastingDrift(container: Container): Diagnostic[] {
  const { expect, info } = container;
  if (!expect) return [];
  const left = isUp(container) ? expect.networks.filter((name) => !info.NetworkSettings.Networks[name]) : [];
  return [
    ...changedLimits(container, expect).map((limit) => reasons.limitChanged({ limit })),
    ...left.map((network) => reasons.disconnected({ network })),
    ...lostSources(container, expect).map((source) => reasons.sourceMoved({ source })),
    ...(expect.frozen ?? []).map((source) => reasons.sourceIsCopy({ source })),
  ];
}

/** The changes that are undone with the container still running. */
export function mendableDrift(container: Container, isLocal: boolean): Diagnostic[] {
  const { expect } = container;
  if (!expect) return [];
  const name = permanentName(container.name);
  const isRenamed = expect.name && ![expect.name, `${expect.name}-${expect.replica}`].includes(name);
  // `stop` takes a policy away, and on a server one takes the place of Compose's default.
  const isDefault =
    !isLocal && expect.restart === 'no' && ['unless-stopped', 'on-failure'].includes(restartOf(container));
  const hasPolicy = restartOf(container) === expect.restart || isDefault || !isUp(container);
  return [...(hasPolicy ? [] : [reasons.policyChanged()]), ...(isRenamed ? [reasons.renamed({ name })] : [])];
}
