import type { Instance } from '../contract/revision';
import type { StackOptions } from '../load/options';
import { driftOf, isUnsteady, lostPorts, UNSTEADY } from '../plan/drift';
import type { Standing } from '../plan/goal';
import type { ServiceRef } from '../plan/steps';
import { describeHolder, seemsAlive } from '../release/holder';
import { readHolder } from '../release/lease';
import { type Session, withSession } from '../session/session';

export type ServiceState = 'running' | 'starting' | 'degraded' | 'stopped' | 'completed' | 'not deployed' | 'external';

export interface ServiceStatus extends ServiceRef {
  state: ServiceState;
  image?: string;
  replicas: { ready: number; wanted: number };
  instances: Instance[];
  /** How the target differs from the live release. A deploy repairs it. */
  drift: string[];
  /** How often the target has restarted its instances. */
  restarts: number;
  /** The container ports that are published, and on which nothing listens. */
  silent: number[];
  dependsOn: string[];
  addresses: string[];
}

export interface Status {
  stack: string;
  release?: number;
  /** Who is changing the stack right now. */
  lockedBy?: string;
  /** A deploy began, and has neither committed nor reverted. */
  unfinished: boolean;
  services: ServiceStatus[];
}

function driftIn(standing: Standing): string[] {
  const { recorded } = standing;
  if (!recorded) return ['in no release'];
  return [...driftOf(standing, recorded.service, recorded.id), ...(isUnsteady(standing) ? [UNSTEADY] : [])];
}

function statusOf(session: Session, standing: Standing): ServiceStatus {
  const { name, place, recorded, observed, autoscales } = standing;
  const instances = observed?.instances ?? [];
  const count = (...states: Instance['state'][]): number =>
    instances.filter(({ state }) => states.includes(state)).length;
  const isDone = (recorded?.service.job || recorded?.finished) && count('completed') === instances.length;
  const { min, max } = recorded?.service.replicas ?? { min: instances.length, max: instances.length };
  const wanted = autoscales ? Math.min(max, Math.max(min, instances.length)) : max;
  const silent = observed?.silent ?? [];
  const isDeaf = lostPorts(standing).length > 0 || (silent.length > 0 && observed?.addresses.length === 0);

  function stateOf(): ServiceState {
    if (isDone) return 'completed';
    if (count('stopped', 'completed', 'failed') === instances.length) return 'stopped';
    if (count('running', 'starting') < wanted) return 'degraded';
    if (count('running') < wanted) return 'starting';
    return isDeaf || isUnsteady(standing) ? 'degraded' : 'running';
  }

  return {
    ...session.refTo(session.places.get(place), name),
    state: stateOf(),
    image: recorded?.image.ref ?? observed?.image,
    replicas: { ready: count('running'), wanted },
    instances,
    drift: isDone ? [] : driftIn(standing),
    restarts: instances.reduce((sum, { restarts = 0 }) => sum + restarts, 0),
    silent,
    dependsOn: recorded?.service.dependsOn.map(({ service }) => service) ?? [],
    addresses: observed?.addresses ?? [],
  };
}

/** What runs, and how it differs from the live release. `plan` compares it with the files. */
export function status(options: StackOptions = {}): Promise<Status> {
  return withSession(options, undefined, async (session) => {
    const { name: stack, placed, foreign } = session.project;
    await session.survey();
    const holders = await Promise.all(session.places.all.map(({ target }) => readHolder(target.records)));
    const holder = holders.find((found) => found && seemsAlive(found.holder))?.holder;
    const services = session.standings.map((standing) => statusOf(session, standing));
    const known = new Set(services.map(({ service }) => service));
    const absent = [
      ...placed.map(({ service, destination }) => ({
        service,
        target: destination.label,
        state: 'not deployed' as const,
      })),
      ...foreign.map((service) => ({ service, target: 'plugin', state: 'external' as const })),
    ];
    for (const { service, target, state } of absent.filter((entry) => !known.has(entry.service.name))) {
      const { name, id, provider, image, replicas, dependsOn } = service;
      const empty = {
        replicas: { ready: 0, wanted: replicas.max },
        instances: [],
        drift: [],
        restarts: 0,
        silent: [],
        addresses: [],
      };
      services.push({
        provider,
        target,
        service: name,
        id,
        state,
        image,
        dependsOn: dependsOn.map((need) => need.service),
        ...empty,
      });
    }
    return {
      stack,
      release: session.live?.number,
      lockedBy: holder && describeHolder(holder),
      unfinished: session.unverified.size > 0,
      services,
    };
  });
}
