import type { Diagnostic } from '../base/diagnostics';
import { distinctBy } from '../base/json';
import type { Service } from '../stack/model';
import type { Standing } from './goal';
import { drift } from './reasons';

/** A service that has crashed is trusted again once it has been up for this long. */
export const STEADY_MS = 60_000;

export function runs(standing: Standing | undefined): boolean {
  const instances = standing?.observed?.instances ?? [];
  return instances.some(({ state }) => !['stopped', 'completed', 'failed'].includes(state));
}

export function hasRunningInstance(standing: Standing | undefined): boolean {
  return (standing?.observed?.instances ?? []).some(({ state }) => state === 'running');
}

/** It has crashed too lately for being up to mean much. A stumble before the commit was judged by that deploy. */
export function isUnsteady(standing: Standing | undefined): boolean {
  const instances = standing?.observed?.instances ?? [];
  const withinMs = Math.min(STEADY_MS, standing?.ageMs ?? STEADY_MS);
  return instances.some(({ crashedAgoMs = STEADY_MS }) => crashedAgoMs < withinMs);
}

/** Whether the live release, or the revision that is to follow it, is in a crash loop. What a failed deploy left does not count. */
export function hasBeenCrashing(standing: Standing | undefined, next: string): boolean {
  if (!standing?.observed) return false;
  const instances = standing.observed.instances.filter(
    ({ revision }) => revision === next || revision === standing.recorded?.id,
  );
  const isBetweenStarts = instances.some(({ state }) => state === 'restarting');
  return isBetweenStarts || isUnsteady({ ...standing, observed: { ...standing.observed, instances } });
}

/** The ports on which the live release listened, and no longer does. */
export function lostPorts({ recorded, observed }: Standing): number[] {
  return (observed?.silent ?? []).filter((port) => recorded?.listens?.includes(port));
}

/** How the target differs from a service that has not changed. */
export function driftOf(standing: Standing, { replicas }: Service, id: string): Diagnostic[] {
  const { observed, autoscales, stopped } = standing;
  const instances = observed?.instances ?? [];
  const least = autoscales ? replicas.min : replicas.max;
  if (stopped && least > 0 && !runs(standing)) return [drift.stoppedWithPctl()];

  const found = [...(observed?.drift ?? [])];
  for (const { state } of instances) if (state !== 'running' && state !== 'starting') found.push(drift[state]());
  const ports = lostPorts(standing);
  if (ports.length > 0) found.push(drift.silent({ ports }));
  if (instances.some(({ revision }) => revision !== id)) found.push(drift.otherRevision());
  const count = instances.length;
  if (count < least) found.push(count === 0 ? drift.removed() : drift.tooFew({ found: count, least }));
  if (count > replicas.max) found.push(drift.tooMany({ found: count, most: replicas.max }));
  return distinctBy(found, ({ message }) => message);
}
