import { type ApplyContext, allEnded, type Readiness, type Work } from '@pctl/core/provider';
import type { Manifest } from '../api/kinds';
import { nameOf } from '../base/names';
import type { Options } from '../base/options';
import { sync } from '../cluster/objects';
import { poll, type Scope } from '../cluster/scope';
import { type ClusterRevision, NOTES, noteOf } from '../manifests/meta';
import { companionsOf, gapOf, isAutoscaled, mayBeOneOff, type Workload, workloadOf } from '../manifests/workload';
import { isRolledOut, stateOf } from '../pods/verdict';
import { amongNeighbours } from '../stack/derive';
import { seePodsOff } from './remove';
import { isOf, startOf } from './start';
import { surroundingsOf } from './surroundings';
import { Watch } from './watch';
import { applyDeployment, applyJob, awaitLeavers, releaseDoomedClaims, retire } from './workloads';

type Context = ApplyContext<Options>;

const REINSTATE_MS = 600_000;
/** A Deployment starts again whatever ends, so what looks like a one-off is given this long to end while pctl looks on. */
const ONE_OFF_MS = 30_000;

interface Rollout {
  workload: Workload;
  watch: Watch;
  /** The Services that list only ready pods until the old ones are gone. */
  narrowed: Manifest[];
  end?: Readiness;
}

const listsUnready = (object: Manifest): boolean =>
  object.kind === 'Service' && Boolean(object.spec?.publishNotReadyAddresses);

const readyOnly = (object: Manifest): Manifest =>
  object.kind === 'Service' ? { ...object, spec: { ...object.spec, publishNotReadyAddresses: undefined } } : object;

/** Takes each service from what runs to a revision. */
export class Rollouts {
  private readonly byService = new Map<string, Rollout>();
  /** Each Deployment as this run first found it. */
  private readonly found = new Map<string, Workload | undefined>();

  constructor(private readonly scope: Scope) {}

  async apply(given: ClusterRevision, context: Context): Promise<void> {
    const revision = amongNeighbours(given, context.services);
    const { scope } = this;
    const { api } = scope;
    const { service } = revision;
    await releaseDoomedClaims(scope, revision, context);
    const surroundings = await surroundingsOf(scope, revision, context);
    const [live, pods, autoscaler] = await Promise.all([
      scope.workloadsOf(service.name),
      scope.podsOf(service.name),
      scope.owned('HorizontalPodAutoscaler', nameOf(service)),
    ]);
    if (!this.found.has(service.name)) this.found.set(service.name, live[0]);
    const companions = companionsOf(revision, api.namespace);
    const start = await startOf(scope, revision, { live, pods }, context);
    const wanted = workloadOf(revision, companions, surroundings, start.gate);
    // While old pods serve, a name must not lead to new ones that do not yet.
    const overlaps = !service.job && !gapOf(revision) && pods.some((pod) => stateOf(pod) === 'running');
    const narrowed = overlaps ? companions.filter(listsUnready) : [];
    const last = companions.filter(({ kind }) => kind === 'HorizontalPodAutoscaler');
    const first = companions.filter((object) => !last.includes(object));

    await allEnded<unknown>([
      ...first.map((object) => sync(scope, narrowed.includes(object) ? readyOnly(object) : object)),
      ...(autoscaler && !isAutoscaled(service) ? [api.delete(autoscaler)] : []),
    ]);
    context.signal.throwIfAborted();
    for (const old of live) if (old.kind !== wanted.kind) await retire(scope, service, old, context);
    if (!live.some(({ kind }) => kind === wanted.kind)) await awaitLeavers(scope, service, wanted, context);
    const workload = await (wanted.kind === 'Job'
      ? applyJob(scope, service, wanted, context)
      : applyDeployment(scope, service, wanted, context));
    const watch = new Watch(scope, revision, workload, start, context);
    this.byService.set(service.name, { workload, watch, narrowed, end: start.hasRun ? 'finished' : undefined });
    if (start.hasRun) return;
    // The kubelet waits up to five minutes before it tries a failing pod again. A fresh one starts at once.
    const ailing = pods.filter(
      (pod) => !service.job && isOf(pod, revision) && !/^(running|starting)$/.test(stateOf(pod)),
    );
    await allEnded<unknown>([...last.map((object) => sync(scope, object)), ...ailing.map((pod) => api.delete(pod))]);
    await watch.untilStarted();
    // Whatever starts after this service may look up its name just once, which must then lead to the new pods.
    const isAwaited = context.services.some(({ dependsOn }) =>
      dependsOn.some((need) => need.service === service.name && need.condition === 'started'),
    );
    if (!overlaps || !isAwaited) return;
    await this.ready(revision, context);
    await this.promote(revision, context);
  }

  private of({ service }: ClusterRevision): Rollout {
    return this.byService.get(service.name) as Rollout;
  }

  private async conclude(rollout: Rollout, end: Readiness, context: Context): Promise<Readiness> {
    rollout.end = end;
    if (end === 'serving' || rollout.workload.kind === 'Job') return end;
    const patch = { metadata: { annotations: { [NOTES.completed]: 'true' } }, spec: { replicas: 0 } };
    await this.scope.api.patch(rollout.workload, patch);
    context.warn('exited with status 0, and Kubernetes may have started it again; declare it with job: true');
    return end;
  }

  async ready(revision: ClusterRevision, context: Context): Promise<Readiness> {
    const rollout = this.of(revision);
    const end = rollout.end === 'finished' ? rollout.end : await rollout.watch.untilReady();
    return this.conclude(rollout, end, context);
  }

  /** Once the old pods are gone, a service that restarts with this one cannot pick up their addresses. */
  async promote(revision: ClusterRevision, context: Context): Promise<void> {
    const { scope } = this;
    await seePodsOff(scope, revision.service.name, context, ({ metadata }) => Boolean(metadata.deletionTimestamp));
    await allEnded(this.of(revision).narrowed.map((object) => sync(scope, object)));
  }

  async confirm(revision: ClusterRevision, context: Context): Promise<Readiness> {
    const rollout = this.of(revision);
    if (rollout.end !== 'serving') return 'finished';
    const { restart, defaultRestart } = revision.service;
    const looksOneOff = mayBeOneOff(revision) && restart === 'no' && defaultRestart === false && !context.replacing;
    const steadyMs = Math.max(context.steadyMs, looksOneOff && !context.recorded ? ONE_OFF_MS : 0);
    const end = await this.conclude(rollout, await rollout.watch.untilSettled(steadyMs), context);
    if (end === 'serving') await this.recordPorts(rollout, context);
    return end;
  }

  private async recordPorts({ workload, watch }: Rollout, context: Context): Promise<void> {
    const found = watch.listening;
    const { silent = [] } = found ?? {};
    if (found) context.listensOn(found.listening);
    if (noteOf(workload, NOTES.silent, []).join() === silent.join()) return;
    const annotations = { [NOTES.silent]: silent.length > 0 ? JSON.stringify(silent) : null };
    await this.scope.api.patch(workload, { metadata: { annotations } });
  }

  /** With its records lost, the Deployment that this run found is all that is known of the service's past. */
  async reinstate(service: string, { signal }: Work): Promise<void> {
    const { scope } = this;
    const old = this.found.get(service);
    if (old?.kind !== 'Deployment') return;
    const { name, labels, annotations = {} } = old.metadata;
    const ours = Object.entries(annotations).filter(([key]) => key.startsWith('pctl/') && key !== NOTES.applied);
    await sync(scope, { ...old, metadata: { name, labels, annotations: Object.fromEntries(ours) }, status: undefined });
    const isBack = await poll(REINSTATE_MS, signal, async () => {
      const now = await scope.api.get('Deployment', name);
      return now && (isRolledOut(now) || !isRolledOut(old));
    });
    if (!isBack) throw scope.error(`rollout timeout for "${scope.serviceNamed(service).id}"`);
  }
}
