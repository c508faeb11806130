import { type Expectations, servedPorts } from '@pctl/core/provider';
import type { Pod } from '../api/kinds';
import type { Scope } from '../cluster/scope';
import { type ApplyContext, type ClusterRevision, REVISION } from '../manifests/meta';
import { watchedPorts } from '../manifests/network';
import type { Gate } from '../manifests/probes';
import { mayBeOneOff, type Workload } from '../manifests/workload';
import { socketsIn, socketsOf } from '../pods/sockets';
import { keepsFinishing, stateOf } from '../pods/status';
import { gateOf, startedWith } from './gate';

/** What a rollout begins from. */
export interface Start {
  pods: Pod[];
  /** Its pods take the place of some that kept running. */
  replacing: boolean;
  /** It is a one-off that has run to its end, and that its Deployment keeps starting again. */
  hasRun: boolean;
  ports: Pick<Expectations, 'served' | 'incidental'>;
  gate?: Gate;
}

export const isOf = (pod: Pod, { id }: ClusterRevision): boolean => pod.metadata.labels?.[REVISION] === id;

/** The release may not list all that the service listens on, so one of its pods is asked too. */
async function portsBefore(
  scope: Scope,
  revision: ClusterRevision,
  pods: Pod[],
  context: ApplyContext,
): Promise<Start['ports']> {
  const { previous, recorded, signal } = context;
  const known = servedPorts(revision, context);
  const pod = previous && pods.find((each) => isOf(each, previous) && stateOf(each) === 'running');
  if (!previous || !pod || watchedPorts(revision).length === 0) return { served: known, incidental: [] };
  const ports = watchedPorts(previous);
  const isKnown = recorded || ports.every((port) => known.includes(port));
  const sockets = await (isKnown ? socketsIn(scope, pod) : socketsOf(scope, previous.service, pod, { ports, signal }));
  const open = sockets?.open ?? [];
  return {
    served: isKnown ? known : ports.filter((port) => known.includes(port) || open.includes(port)),
    incidental: open.filter((port) => !ports.includes(port)),
  };
}

export async function startOf(
  scope: Scope,
  revision: ClusterRevision,
  { live, pods, expectsPort }: { live: Workload[]; pods: Pod[]; expectsPort: boolean },
  context: ApplyContext,
): Promise<Start> {
  const now = scope.api.connection.now();
  const anew = context.force || context.restart;
  const ports = await portsBefore(scope, revision, pods, context);
  const kept = anew ? undefined : startedWith(revision, live, pods);
  const isLooping = pods.length > 0 && pods.every((pod) => keepsFinishing(pod, now));
  const isOneOff = isLooping && mayBeOneOff(revision) && !context.unverified;
  return {
    pods,
    replacing: context.replacing && !revision.finished && !isOneOff,
    hasRun: isOneOff && !anew && pods.every((pod) => isOf(pod, revision)),
    ports,
    gate: kept ? kept.gate : gateOf(revision, ports.served, context, expectsPort),
  };
}
