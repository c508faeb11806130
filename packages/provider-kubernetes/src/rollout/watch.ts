import {
  type ApplyContext,
  allEnded,
  canonical,
  conflictMessage,
  formatDuration,
  nameFiles,
  quote,
} from '@pctl/core/provider';
import type { Manifest } from '../api/kinds';
import type { Options } from '../base/options';
import { poll, type Scope } from '../cluster/scope';
import { type ClusterRevision, serviceLabels } from '../manifests/meta';
import { spurnedBy } from '../manifests/mounts';
import { checkOf } from '../manifests/probes';
import { mayBeOneOff, type Workload } from '../manifests/workload';
import { eventsOf, explain, Patience, schedulingTrouble } from '../pods/diagnosis';
import { endStuckHooks, hookTrouble, mayBeInHook } from '../pods/hooks';
import {
  crashesOf,
  type Expectations,
  endingOf,
  isRolledOut,
  jobEnd,
  judge,
  mainStatus,
  upMsOf,
  type Verdict,
} from '../pods/verdict';
import { PortWatch } from './ports';
import type { Start } from './start';

type Pod = Manifest<'Pod'>;
type Context = ApplyContext<Options>;
type Case = Verdict & { pod?: Pod };
export type End = 'serving' | 'finished';

const GENERATION = 'deployment.kubernetes.io/revision';
/** The kubelet reports a probe's result with some delay. */
const PROBE_SLACK_SECONDS = 10;
const CREATE_PATIENCE_MS = 10_000;

function expectationsOf(revision: ClusterRevision, { replacing, gate }: Start): Expectations {
  const { restart, job } = revision.service;
  const check = checkOf(revision);
  const failingSeconds = check && check.startSeconds + check.intervalSeconds * check.retries;
  return {
    restart,
    job,
    mayFinish: !replacing && mayBeOneOff(revision),
    // While a volume is being set up, the check is not even run.
    unhealthyMs: failingSeconds && (Math.max(failingSeconds, gate?.seconds ?? 0) + PROBE_SLACK_SECONDS) * 1000,
  };
}

/** Follows the new pods of one workload, from the apply until the commit. */
export class Watch {
  /** The new pods, at the last look. */
  private pods: Pod[] = [];
  private readonly expected: Expectations;
  private readonly ports: PortWatch;
  /** When it became ready, and how often each pod had ended by then. */
  private whenReady = { at: 0, exits: new Map<string | undefined, number>() };
  private readonly patience = new Patience();
  private readonly restartsBefore: Map<string | undefined, number | undefined>;
  private readonly beganAt = performance.now();
  private owner?: { generation?: string; uid?: string };

  constructor(
    private readonly scope: Scope,
    private readonly revision: ClusterRevision,
    private readonly workload: Workload,
    start: Start,
  ) {
    this.expected = expectationsOf(revision, start);
    this.ports = new PortWatch(scope, revision, { ...start.ports, unhealthyMs: this.expected.unhealthyMs });
    this.restartsBefore = new Map(start.pods.map((pod) => [pod.metadata.uid, mainStatus(pod)?.restartCount]));
  }

  /** The uid of what owns the new pods: the Job, or the Deployment's newest ReplicaSet. */
  private async ownerOf(workload: Workload): Promise<string | undefined> {
    const { metadata } = workload;
    if (workload.kind === 'Job') return metadata.uid;
    if ((workload.status?.observedGeneration ?? 0) < (this.workload.metadata.generation ?? 0)) return undefined;
    const generation = metadata.annotations?.[GENERATION];
    if (!this.owner?.uid || this.owner.generation !== generation) {
      const sets = await this.scope.api.list('ReplicaSet', { labels: serviceLabels(this.revision.service) });
      const newest = sets.find(
        (set) =>
          set.metadata.ownerReferences?.[0]?.uid === metadata.uid &&
          set.metadata.annotations?.[GENERATION] === generation &&
          canonical(set.spec?.template?.spec) === canonical(workload.spec?.template.spec) &&
          canonical(set.spec?.template?.metadata?.annotations) ===
            canonical(workload.spec?.template.metadata?.annotations),
      );
      this.owner = { generation, uid: newest?.metadata.uid };
    }
    return this.owner.uid;
  }

  /** A quota, a policy or a missing account keeps pods from being made at all. */
  private async creation(workload: Workload, isMakingRoom: boolean): Promise<Case[]> {
    const said =
      workload.kind === 'Deployment'
        ? workload.status?.conditions?.find(
            ({ type, reason }) => type === 'ReplicaFailure' && reason === 'FailedCreate',
          )
        : this.pods.length === 0 &&
          (await eventsOf(this.scope, workload)).find(({ reason }) => reason === 'FailedCreate');
    // A quota counts old pods until they are gone, and the controller then takes its time to try again.
    if (!said || isMakingRoom) return [];
    const patienceMs = this.restartsBefore.size > 0 ? 3 * CREATE_PATIENCE_MS : CREATE_PATIENCE_MS;
    const trouble = { key: 'create', why: `gets no pods: ${quote(said.message)}`, patienceMs };
    return [{ stage: 'pending', waitingFor: 'its pods to be admitted', trouble }];
  }

  private async caseOf(pod: Pod, signal: AbortSignal): Promise<Case> {
    const { scope } = this;
    const restartsBefore = this.restartsBefore.get(pod.metadata.uid);
    const trouble = await hookTrouble(scope, pod, restartsBefore);
    if (trouble) return { stage: 'pending', trouble, pod };
    const verdict = judge(pod, this.expected, restartsBefore);
    if (verdict.stage === 'unscheduled') return { ...verdict, pod, trouble: await schedulingTrouble(scope, pod) };
    if (verdict.stage === 'pending')
      return { ...verdict, pod, ...(!verdict.trouble && mayBeInHook(pod) && { waitingFor: 'its post_start hook' }) };
    return { ...((await this.ports.judge(pod, signal)) ?? verdict), pod };
  }

  private async look(signal: AbortSignal): Promise<{ workload: Workload; cases: Case[] }> {
    const { scope, revision } = this;
    const workload = await scope.api.get(this.workload.kind, this.workload.metadata.name);
    if (!workload)
      throw scope.error(`the ${this.workload.kind} of "${revision.service.id}" was removed during the deploy`);
    const [owner, pods] = await Promise.all([this.ownerOf(workload), scope.podsOf(revision.service.name)]);
    this.pods = pods.filter(
      ({ metadata, status }) =>
        owner &&
        metadata.ownerReferences?.[0]?.uid === owner &&
        !metadata.deletionTimestamp &&
        !(status?.phase === 'Failed' && this.restartsBefore.has(metadata.uid)),
    );
    await endStuckHooks(scope, pods);
    const cases = this.pods.map((pod) => this.caseOf(pod, signal));
    const isMakingRoom = pods.some(({ metadata }) => metadata.deletionTimestamp);
    return { workload, cases: [...(await allEnded(cases)), ...(await this.creation(workload, isMakingRoom))] };
  }

  private async fail(message: string, pod: Pod | undefined): Promise<never> {
    throw this.scope.error(message, await explain(this.scope, pod));
  }

  private async endOf(workload: Workload, cases: Case[]): Promise<End | undefined> {
    const all = (stage: Verdict['stage']): boolean => cases.every((each) => each.stage === stage);
    if (workload.kind === 'Deployment') {
      if (cases.length < (workload.spec?.replicas ?? 0)) return undefined;
      if (cases.length > 0 && all('finished')) return 'finished';
      return isRolledOut(workload) && all('ready') ? 'serving' : undefined;
    }
    const end = jobEnd(workload);
    if (end?.type !== 'Failed') return end && 'finished';
    const pod = this.pods.findLast(endingOf);
    return this.fail(`"${this.revision.service.id}" ${(pod && endingOf(pod)) ?? `failed: ${quote(end.message)}`}`, pod);
  }

  private async until<Result>(
    { signal, progress, timeoutMs }: Context,
    limitMs: number,
    decide: (end: End | undefined, cases: Case[]) => Result | undefined | false | Promise<Result | undefined>,
  ): Promise<Result> {
    const { id } = this.revision.service;
    let slowest: Case | undefined;
    let said = '';
    const result = await poll(limitMs, signal, async () => {
      const { workload, cases } = await this.look(signal);
      const lost = this.patience.exhausted(cases);
      if (lost) await this.fail(`"${id}" ${lost.trouble?.why}`, lost.pod);
      const decided = await decide(await this.endOf(workload, cases), cases);
      slowest = cases.find(({ trouble }) => trouble) ?? cases.find(({ waitingFor }) => waitingFor);
      const otherwise = this.whenReady.at ? 'it to stay up' : 'the rollout';
      const text = `waiting for ${slowest?.waitingFor ?? (cases.length > 0 ? otherwise : 'its pods')}`;
      if (!decided && text !== said) progress(text);
      said = text;
      return decided;
    });
    return (
      result ?? this.fail(`rollout timeout for "${id}": still ${said} after ${formatDuration(timeoutMs)}`, slowest?.pod)
    );
  }

  private left({ timeoutMs }: Context): number {
    return timeoutMs - (performance.now() - this.beganAt);
  }

  /** From here on the service's name resolves, which is what `service_started` promises. */
  async untilStarted(context: Context): Promise<void> {
    const hasStarted = ({ stage }: Case): boolean => stage !== 'unscheduled' && stage !== 'pending';
    await this.until(context, this.left(context), (end, cases) => end ?? cases.some(hasStarted));
  }

  async untilReady(context: Context): Promise<End> {
    const end = await this.until(context, this.left(context), (found) => found);
    const fresh = this.pods.filter(({ metadata }) => !this.restartsBefore.has(metadata.uid));
    const spurned = [...new Set(fresh.flatMap(spurnedBy))];
    if (spurned.length > 0 && context.onConflict !== 'target') throw this.scope.error(conflictMessage(spurned));
    if (spurned.length > 0) context.warn(`kept what a container wrote to ${nameFiles(spurned)}`);
    const now = this.scope.api.connection.now();
    const exits = new Map(this.pods.map((pod) => [pod.metadata.uid, crashesOf(pod, now).exits]));
    this.whenReady = { at: performance.now(), exits };
    return end;
  }

  private async failIfCrashed(now: number): Promise<void> {
    for (const pod of this.pods) {
      const { exits, how } = crashesOf(pod, now);
      if (how && exits > (this.whenReady.exits.get(pod.metadata.uid) ?? 0))
        await this.fail(`"${this.revision.service.id}" keeps restarting: it ${how}`, pod);
    }
  }

  /** It must still be as ready as it was, and have run for `steadyMs` with no crash. */
  async untilSettled(context: Context, steadyMs: number): Promise<End> {
    this.ports.lookAgainAtSilent();
    return this.until(context, context.timeoutMs + steadyMs, async (end) => {
      if (steadyMs === 0 || end === 'finished') return end;
      const now = this.scope.api.connection.now();
      await this.failIfCrashed(now);
      // A worker that exits 0 to be started afresh may never be up for that long.
      const isWatchedEnough = performance.now() - this.whenReady.at >= steadyMs;
      return isWatchedEnough || this.pods.every((pod) => upMsOf(pod, now) >= steadyMs) ? end : undefined;
    });
  }

  /** What was last seen of the ports of the pods that run. */
  get listening(): ReturnType<PortWatch['findings']> {
    return this.ports.findings(this.pods);
  }
}
