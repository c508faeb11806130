import { uncoded } from '../base/diagnostics';
import type { InstanceState } from '../contract/revision';
import type { Service } from '../stack/model';
import type { Standing } from './goal';

/** A service that has crashed is trusted again once it has been up for this long. */
export const STEADY_MS = 60_000;

const AILMENTS: Partial<Record<InstanceState, string>> = {
  stopped: 'stopped by hand',
  completed: 'stopped by hand, or exited',
  failed: 'exited with an error',
  unhealthy: 'unhealthy',
  restarting: 'keeps restarting',
};

export function runs(standing: Standing | undefined): boolean {
  const instances = standing?.observed?.instances ?? [];
  return instances.some(({ state }) => !['stopped', 'completed', 'failed'].includes(state));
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

export const silence = (ports: number[]): string => `nothing listens on port ${ports.join(' or ')}`;

/** How the target differs from a service that has not changed. */
export function driftOf(standing: Standing, { replicas }: Service, id: string): string[] {
  const { observed, autoscales, stopped } = standing;
  const instances = observed?.instances ?? [];
  const least = autoscales ? replicas.min : replicas.max;
  if (stopped && least > 0 && !runs(standing)) return ['stopped with pctl'];

  const drift = [
    ...(observed?.drift ?? []).map((each) => uncoded(each).message),
    ...instances.flatMap(({ state }) => AILMENTS[state] ?? []),
  ];
  if (lostPorts(standing).length > 0) drift.push(silence(lostPorts(standing)));
  if (instances.some(({ revision }) => revision !== id)) drift.push('runs another revision');
  if (instances.length < least)
    drift.push(instances.length === 0 ? 'removed by hand' : `${instances.length} of ${least} replicas exist`);
  if (instances.length > replicas.max) drift.push(`${instances.length} replicas exist, not ${replicas.max}`);
  return [...new Set(drift)];
}

export const UNSTEADY = 'crashed within the last minute';
