import type { Diagnostic } from '../base/diagnostics';
import type { Service } from '../stack/model';
import { reasons } from './reasons';

/** What a provider knows about running two versions of a service side by side. */
export interface OrderFacts {
  /** Where its instances keep files that outlast them. Paths of the target's own are counted without being listed. */
  data: { path: string; readOnly?: boolean }[];
  /** The target sends its requests to ready instances alone, so an overlap spares them a gap. */
  balanced?: boolean;
  /** Its stores are on a network file system, which the user may ask both versions to write to. */
  networkStorage?: boolean;
  /** It mounts a store that only one machine can use at a time, if only to read. */
  exclusiveStore?: boolean;
  /** A port of the machine that each instance binds for itself. */
  hostPort?: number;
  /** Each instance would get the same IP or MAC address. */
  fixedAddress?: boolean;
  /** Its instances listen in the network namespace of the machine, or of another container. */
  sharedNetwork?: boolean;
}

type Ordered = Pick<Service, 'job' | 'order' | 'replicas' | 'mounts' | 'container'>;

function writeConflict({ order, mounts, container }: Ordered, facts: OrderFacts): Diagnostic | undefined {
  const isAllowed = facts.networkStorage && order === 'start-first';
  const places = [...(isAllowed ? [] : facts.data), ...mounts.filter(({ type }) => type === 'host')];
  const written = places.find(({ readOnly }) => !readOnly);
  if (written) return reasons.writes({ path: written.path });
  if (container.volumesFrom?.some((from) => !from.endsWith(':ro'))) return reasons.writesToOthers();
  return undefined;
}

function holdConflict(facts: OrderFacts): Diagnostic | undefined {
  if (facts.exclusiveStore) return reasons.exclusiveStore();
  if (facts.hostPort) return reasons.hostPort({ port: facts.hostPort });
  if (facts.fixedAddress) return reasons.fixedAddress();
  if (facts.sharedNetwork) return reasons.sharedNetwork();
  return undefined;
}

/** Why a service's old instances must stop before its new ones start. Undefined: the new ones start first. */
export function stopFirstReason(service: Ordered, facts: OrderFacts): Diagnostic | undefined {
  if (service.job) return reasons.job();
  if (service.order === 'stop-first') return reasons.asked();
  const conflict = writeConflict(service, facts) ?? holdConflict(facts);
  if (conflict) return conflict;
  // A lone instance that takes no requests may be a scheduler, which must not run twice.
  const mayOverlap = service.order === 'start-first' || facts.balanced || service.replicas.max > 1;
  return mayOverlap ? undefined : reasons.single();
}
