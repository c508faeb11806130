import type { V1ContainerStateTerminated, V1ContainerStatus, V1JobCondition } from '@kubernetes/client-node';
import type { InstanceState } from '@pctl/core/provider';
import { quote } from '@pctl/core/provider';
import type { Manifest } from '../api/kinds';

type Pod = Manifest<'Pod'>;

/** Something that fails the deploy, unless it passes in time. */
export interface Trouble {
  /** The same for as long as the trouble is. */
  key: string;
  why: string;
  patienceMs: number;
}

export interface Verdict {
  stage: 'unscheduled' | 'pending' | 'started' | 'ready' | 'finished';
  waitingFor?: string;
  trouble?: Trouble;
}

export interface Expectations {
  /** Docker's restart policy. */
  restart: string;
  /** A Job decides for itself how often its pods may fail. */
  job?: boolean;
  /** It has no port, check or predecessor, so an exit with status 0 may be all that it is for. */
  mayFinish?: boolean;
  /** For how long its check may fail. Absent: it has none. */
  unhealthyMs?: number;
}

const MOST_EXITS = 3;
const PULL_PATIENCE_MS = 30_000;
const START_PATIENCE_MS = 5000;
/** What runs for longer before it exits 0 is taken for a worker that wants a fresh start now and then. */
const ONE_OFF_MS = 60_000;
const HOPELESS_PULL = /not found|manifest unknown|denied|unauthorized|forbidden|no basic auth|no match for platform/i;

export const mainStatus = ({ status, spec }: Pod): V1ContainerStatus | undefined =>
  status?.containerStatuses?.find(({ name }) => name === spec?.containers[0]?.name);

export const hasEnded = ({ status }: Pod): boolean => status?.phase === 'Succeeded' || status?.phase === 'Failed';

export const hasHook = ({ spec }: Pod): boolean => spec?.containers[0]?.lifecycle?.postStart !== undefined;

export function jobEnd({ status }: Manifest<'Job'>): V1JobCondition | undefined {
  return status?.conditions?.find(({ type, status }) => status === 'True' && /^(Complete|Failed)$/.test(type));
}

export function isRolledOut({ metadata, spec, status = {} }: Manifest<'Deployment'>): boolean {
  const { observedGeneration = 0, replicas = 0, updatedReplicas = 0, availableReplicas = 0 } = status;
  const counts = [replicas, updatedReplicas, availableReplicas];
  return observedGeneration >= (metadata.generation ?? 0) && counts.every((count) => count === spec?.replicas);
}

function cannotStart({ state, image }: V1ContainerStatus): Trouble | undefined {
  const { reason = '', message = reason } = state?.waiting ?? {};
  if (/^(ErrImage|ImagePullBackOff|InvalidImageName)/.test(reason)) {
    const isHopeless = HOPELESS_PULL.test(message) || /Never|Invalid/.test(reason);
    return {
      key: 'pull',
      why: `cannot pull ${image}: ${quote(message)}`,
      patienceMs: isHopeless ? 0 : PULL_PATIENCE_MS,
    };
  }
  if (!/^CreateContainer(Config)?Error$/.test(reason)) return undefined;
  return { key: 'create', why: `cannot start: ${quote(message)}`, patienceMs: START_PATIENCE_MS };
}

/** How often it has ended, and how it last did. */
function exitsOf({ state, lastState, restartCount }: V1ContainerStatus): { count: number; code: number; how: string } {
  const last = state?.terminated ?? lastState?.terminated;
  const { exitCode: code = 0, reason, message } = last ?? {};
  const how = { OOMKilled: 'ran out of memory', StartError: `cannot start: ${quote(message)}` }[reason ?? ''];
  return { count: restartCount + (last && !state?.running ? 1 : 0), code, how: how ?? `exited with status ${code}` };
}

export function endingOf(pod: Pod): string | undefined {
  const status = mainStatus(pod);
  return status?.state?.terminated?.exitCode ? exitsOf(status).how : undefined;
}

/** For how long its container has run. `now` is by the cluster's clock. */
export function upMsOf(pod: Pod, now: number): number {
  return now - Date.parse(`${mainStatus(pod)?.state?.running?.startedAt}`) || 0;
}

function lastExitOf(pod: Pod): V1ContainerStateTerminated | undefined {
  const { state, lastState } = mainStatus(pod) ?? {};
  return state?.terminated ?? lastState?.terminated;
}

/** How often its container has ended, and how long ago it crashed, if its last end was a crash. */
export function crashesOf(pod: Pod, now: number): { exits: number; agoMs?: number; how?: string } {
  const [status, last] = [mainStatus(pod), lastExitOf(pod)];
  const { count: exits = 0, how } = status ? exitsOf(status) : {};
  return last?.exitCode ? { exits, how, agoMs: Math.max(0, now - Date.parse(`${last.finishedAt}`) || 0) } : { exits };
}

/** Whether it has soon exited 0 more than once. A single exit may be from a restart of its node, and any from a hook that failed. */
export function keepsFinishing(pod: Pod, now: number): boolean {
  const last = lastExitOf(pod);
  if (last?.exitCode !== 0 || crashesOf(pod, now).exits < 2 || hasHook(pod)) return false;
  return Math.max(Date.parse(`${last.finishedAt}`) - Date.parse(`${last.startedAt}`), upMsOf(pod, now)) < ONE_OFF_MS;
}

const failed = (why: string): Verdict => ({ stage: 'pending', trouble: { key: 'failed', why, patienceMs: 0 } });

/** Kubernetes restarts whatever ends, so Docker's policy is applied to what it reports. */
function judgeExits(status: V1ContainerStatus, expected: Expectations, before: number): Verdict | undefined {
  const { count, code, how } = exitsOf(status);
  if (count <= before) return undefined;
  if (expected.job) return { stage: 'started', waitingFor: 'the job to end' };
  if (how.startsWith('cannot start')) return failed(how);
  const [policy, retries = MOST_EXITS] = expected.restart.split(':');
  if (policy === 'no' || (policy === 'on-failure' && code === 0)) {
    if (code !== 0) return failed(how);
    return expected.mayFinish ? { stage: 'finished' } : failed(`${how}, and is not declared as a job`);
  }
  const hint = code === 0 ? ' (declare it with job: true if it is meant to end)' : '';
  if (count - before >= Math.min(MOST_EXITS, Number(retries) + 1)) return failed(`keeps restarting: it ${how}${hint}`);
  return status.state?.running ? undefined : { stage: 'started', waitingFor: 'it to restart' };
}

/** How far one pod has come. `restartsBefore` are those that it had before this deploy. Pure. */
export function judge(pod: Pod, expected: Expectations, restartsBefore = 0): Verdict {
  const { phase, reason, message, initContainerStatuses = [] } = pod.status ?? {};
  const main = mainStatus(pod);
  if (phase === 'Failed' && reason) return failed(`was turned away by its node: ${quote(message ?? reason)}`);
  if (!pod.spec?.nodeName) return { stage: 'unscheduled', waitingFor: 'a node' };
  for (const status of [...initContainerStatuses, ...(main ? [main] : [])]) {
    const trouble = cannotStart(status);
    if (trouble) return { stage: 'pending', waitingFor: trouble.key === 'pull' ? 'its image' : 'it to start', trouble };
    const { count, code, how } = exitsOf(status);
    if (status !== main && code !== 0 && (count > 1 || phase === 'Failed'))
      return failed(`could not be set up: ${status.name} ${how}`);
  }
  const ended = main && judgeExits(main, expected, restartsBefore);
  if (ended) return ended;
  if (!main?.state?.running) return { stage: 'pending', waitingFor: 'it to start' };
  if (expected.job) return { stage: 'started', waitingFor: 'the job to end' };
  if (main.ready) return { stage: 'ready' };
  if (expected.unhealthyMs === undefined) return { stage: 'started', waitingFor: 'a port to listen' };
  const trouble = { key: `health ${main.restartCount}`, why: 'is unhealthy', patienceMs: expected.unhealthyMs };
  return { stage: 'started', waitingFor: 'its health check', trouble };
}

export function stateOf(pod: Pod): InstanceState {
  const main = mainStatus(pod);
  if (main?.state?.running) return main.ready ? 'running' : main.started ? 'unhealthy' : 'starting';
  if (main && exitsOf(main).count > 0) return 'restarting';
  return judge(pod, { restart: 'always' }).trouble ? 'failed' : 'starting';
}
