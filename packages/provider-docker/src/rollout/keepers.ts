import { canonical } from '@pctl/core/provider';
import type { ApplyContext, Revision } from '../base/host';
import { isPassing } from '../base/names';
import { isFronted } from '../base/strategy';
import { type Container, isUp, stateOf } from '../containers/container';
import { lastingDrift } from '../containers/drift';
import { dataOfReplica } from '../containers/mounts';
import type { Placement } from '../files/placement';

export interface Fit {
  revision: Revision;
  context: Pick<ApplyContext, 'force' | 'recorded'>;
  placements: ReadonlyMap<string, Placement>;
  hosts: ReadonlyMap<string, string>;
  /** The id of each network, by name. */
  networks: ReadonlyMap<string, string>;
  /** Traffic goes to one generation as a whole, so a partial set is of no use. */
  wholeSet: boolean;
}

/** Whether a container is, or can be started as, an instance of the revision. */
function fits(container: Container, { revision, context, placements, hosts, networks }: Fit): boolean {
  const { expect, info } = container;
  const { service } = revision;
  if (context.force || !expect || container.revision !== revision.id || lastingDrift(container).length > 0)
    return false;
  const state = stateOf(container);
  if (['unhealthy', 'restarting'].includes(state) || info.State.Dead || info.State.Status === 'removing') return false;
  // The engine calls a paused container unhealthy, and goes on doing so until its next check.
  if (info.State.Paused && info.State.Health) return false;
  // Its creation may have been cut short, and a job that was stopped or failed starts afresh.
  if (info.State.Status === 'created' || (service.job && state !== 'completed' && !isUp(container))) return false;

  const { NetworkMode, IpcMode, PidMode, VolumesFrom } = info.HostConfig;
  const shared = canonical([NetworkMode, IpcMode, PidMode, VolumesFrom, expect.linked]);
  const livePaths = new Set([...placements.values()].flatMap(({ path, live }) => (live ? path : [])));
  return (
    Boolean(expect.fronted) === isFronted(service) &&
    canonical(expect.data) === canonical(dataOfReplica(revision, expect.replica)) &&
    [...hosts.values()].every((id) => shared.includes(id)) &&
    expect.networks.every((name) =>
      [networks.get(name), ''].includes(info.NetworkSettings.Networks[name]?.NetworkID),
    ) &&
    // A release must come back with the files that it had, and the user may have edited those that are mounted live.
    (!context.recorded || Object.values(expect.live).every((path) => livePaths.has(path)))
  );
}

/** For each replica, the existing container that can serve as it. Pure, but for a look at the mounted paths. */
export function chooseKeepers(containers: Container[], fit: Fit): (Container | undefined)[] {
  const rank = (container: Container): number => (isUp(container) ? 2 : 0) + (isPassing(container.name) ? 0 : 1);
  const fitting = containers.filter((container) => fits(container, fit)).sort((a, b) => rank(b) - rank(a));
  const generation = fitting[0]?.expect?.generation;
  const peers = fitting.filter(({ expect }) => expect?.generation === generation);
  const { max } = fit.revision.service.replicas;
  const keepers = Array.from({ length: max }, (_, index) => peers.find(({ expect }) => expect?.replica === index + 1));
  const isWhole = keepers.every(Boolean) && !peers.some((peer) => isUp(peer) && !keepers.includes(peer));
  return fit.wholeSet && !isWhole ? keepers.map(() => undefined) : keepers;
}
