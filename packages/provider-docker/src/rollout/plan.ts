// What a rollout does with the containers that it finds. All of it is pure.
import { canonical } from '@pctl/core/provider';
import type { ApplyContext, Revision } from '../base/host';
import { containerName, isTemporary } from '../base/names';
import { gapOf, isFronted } from '../base/strategy';
import type { Naming } from '../containers/config';
import { type Container, holdsAddress, isUp, stateOf } from '../containers/container';
import { dataOfReplica } from '../containers/mounts';
import type { Placement } from '../files/placement';
import type { Addresses } from '../networks/kept-addresses';

type Request = Pick<ApplyContext, 'force' | 'recorded' | 'restart' | 'unverified' | 'previous' | 'stopsFirst'>;

export interface Facts {
  /** All of the service's containers. */
  existing: Container[];
  /** The ids of those that have drifted beyond repair, or that the engine can no longer start. */
  broken: ReadonlySet<string>;
  placements: ReadonlyMap<string, Placement>;
  /** See `findHosts`. */
  hosts: ReadonlyMap<string, Container>;
  /** The id of each network, by name. */
  networks: ReadonlyMap<string, string>;
  name: {
    /** New containers are to leave the service's name to a front. */
    needsFront: boolean;
    /** Not even those that exist can stay behind one. */
    isUnfit: boolean;
  };
  /** See `keptAddresses`. */
  addresses?: Addresses;
}

export interface Replica {
  name: string;
  /** The container that serves as it. Without one, a new one is made. */
  kept?: Container;
  /** For a new one. */
  naming: Naming;
}

export interface RolloutPlan {
  replicas: Replica[];
  /** A front holds the service's name. */
  nameInFront: boolean;
  /** That of the kept containers, if there are any. */
  generation?: string;
  /** The containers that are not kept. */
  predecessors: Container[];
  startsFirst: boolean;
  /** Uploads are brought up to date before containers are made. Otherwise that waits for the predecessors' stop, if they stop. */
  syncsFirst: boolean;
}

function canRun(container: Container, { service }: Revision): boolean {
  const { Status, Dead, Paused, Health } = container.info.State;
  const state = stateOf(container);
  // The creation of one that never started may have been cut short.
  if (Dead || Status === 'removing' || Status === 'created') return false;
  if (state === 'unhealthy' || state === 'restarting') return false;
  // The engine calls a paused container unhealthy, and goes on doing so until its next check.
  if (Paused && Health) return false;
  // A job that was stopped or failed starts afresh.
  return !service.job || state === 'completed' || isUp(container);
}

/** Whether the containers and networks that it is joined to are still the current ones. */
function isConnected({ info, expect }: Container, { hosts, networks }: Facts): boolean {
  const { NetworkMode, IpcMode, PidMode, VolumesFrom } = info.HostConfig;
  const shared = canonical([NetworkMode, IpcMode, PidMode, VolumesFrom, expect?.linked]);
  const isOn = (name: string): boolean =>
    [networks.get(name), ''].includes(info.NetworkSettings.Networks[name]?.NetworkID);
  return [...hosts.values()].every(({ id }) => shared.includes(id)) && (expect?.networks ?? []).every(isOn);
}

/** Whether a container is, or can be started as, an instance of the revision. */
function fits(container: Container, revision: Revision, request: Request, facts: Facts): boolean {
  const { id, expect } = container;
  if (request.force || !expect || container.revision !== revision.id || facts.broken.has(id)) return false;
  if (!canRun(container, revision) || !isConnected(container, facts)) return false;
  if (Boolean(expect.fronted) !== isFronted(revision.service)) return false;
  if (expect.nameInFront && facts.name.isUnfit) return false;
  if (canonical(expect.data) !== canonical(dataOfReplica(revision, expect.replica))) return false;
  // A release must come back with the files that it had, and the user may have edited those that are mounted live.
  const livePaths = [...facts.placements.values()].filter(({ live }) => live).map(({ path }) => path);
  return !request.recorded || Object.values(expect.live).every((path) => livePaths.includes(path));
}

/** The fitting containers of one generation: one that runs if possible, and then one that has its permanent names. */
function bestGeneration(fitting: Container[]): Container[] {
  const rank = (container: Container): number => (isUp(container) ? 2 : 0) + (isTemporary(container.name) ? 0 : 1);
  const ranked = fitting.toSorted((a, b) => rank(b) - rank(a));
  return ranked.filter(({ expect }) => expect?.generation === ranked[0]?.expect?.generation);
}

export function planRollout(revision: Revision, request: Request, facts: Facts): RolloutPlan {
  const { service } = revision;
  const mayOverlap = gapOf(service, revision.data) === undefined;
  const candidates = bestGeneration(facts.existing.filter((container) => fits(container, revision, request, facts)));
  let kept = Array.from({ length: service.replicas.max }, (_, index) =>
    candidates.find(({ expect }) => expect?.replica === index + 1),
  );
  // Traffic goes to one generation as a whole, so one with too few containers, or too many, is of no use.
  const switchesTraffic = mayOverlap && (service.routes.length > 0 || isFronted(service));
  const isWhole = kept.every(Boolean) && candidates.filter(isUp).every((container) => kept.includes(container));
  // A container cannot give up a name. So it stays as it is, until further ones must join it.
  const { addresses } = facts;
  const { needsFront } = facts.name;
  const blocksFront = needsFront && kept.includes(undefined) && !candidates[0]?.expect?.nameInFront;
  if ((switchesTraffic && !isWhole) || blocksFront) kept = kept.map(() => undefined);
  const model = kept.find(Boolean);
  const nameInFront = model ? Boolean(model.expect?.nameInFront) : needsFront;
  function namingOf(index: number): Naming {
    if (nameInFront) return { nameInFront, addresses };
    return !mayOverlap && index === 0 ? { addresses } : {};
  }

  const predecessors = facts.existing.filter((container) => !kept.includes(container));
  const waitsForAddress = kept.some((container) => container && holdsAddress(container) && !isUp(container));
  const startsFirst = mayOverlap && !((waitsForAddress || request.stopsFirst) && predecessors.some(isUp));
  return {
    replicas: kept.map((container, index) => ({
      name: containerName(service, index + 1),
      kept: container,
      naming: namingOf(index),
    })),
    nameInFront,
    generation: model?.expect?.generation,
    predecessors,
    startsFirst,
    syncsFirst: kept.includes(undefined) && !predecessors.some(isUp),
  };
}

export type Action = 'start' | 'restart' | 'leave';

/** What is done to an instance, be it kept or new. */
export function actionFor(container: Container, revision: Revision, request: Request, { hosts }: Facts): Action {
  const { job, container: settings } = revision.service;
  const state = stateOf(container);
  if (!isUp(container)) return job && state === 'completed' ? 'leave' : 'start';
  // The run that started it may have been killed before its hook had run.
  const mayLackHook = settings.postStart && request.unverified && request.previous?.id !== revision.id;
  // A namespace is made anew when its container restarts.
  const startOf = ({ info }: Container): number => Date.parse(info.State.StartedAt);
  const hasOldNamespace = [...hosts.values()].some((host) => isUp(host) && startOf(host) > startOf(container));
  if (request.restart || mayLackHook || hasOldNamespace) return 'restart';
  return state === 'running' || state === 'starting' ? 'leave' : 'start';
}
