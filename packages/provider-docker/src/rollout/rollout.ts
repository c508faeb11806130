import { randomBytes } from 'node:crypto';
import { allEnded, limiter, restartPolicies } from '@pctl/core/provider';
import type { ApplyContext, Host, Revision } from '../base/host';
import { containerName, passingName } from '../base/names';
import { gapOf, isFronted } from '../base/strategy';
import { makeWay } from '../containers/compose-takeover';
import { type Container, inspect, isUp, listContainers, restartOf, stateOf } from '../containers/container';
import { createContainer, findHosts } from '../containers/create';
import { type Hooks, runHooks } from '../containers/hooks';
import { isWedged, rename, setAside, setRestart, start, stop, stopNow } from '../containers/lifecycle';
import { placeFiles } from '../files/placement';
import { syncUploads } from '../files/uploads';
import { ensureNetworks } from '../networks/networks';
import { freePorts, holdTraffic, switchTraffic } from '../traffic/traffic';
import { type Before, expectationsOf, lookAtPredecessors } from './expectations';
import { chooseKeepers } from './keepers';
import { type End, Watch } from './readiness';
import { applyPolicy, catchesStop, hasDefaultPolicy, isServer, ONE_OFF_MS } from './restart-policy';

/** More at once only queue within the engine, where a Ctrl-C cannot reach them. */
const AT_ONCE = 12;

const NOTHING: Before = { served: [], incidental: [] };

function endOf(ends: End[]): End {
  return ends.length > 0 && ends.every((end) => end === 'finished') ? 'finished' : 'serving';
}

/** The passage of one service to one revision, from whatever containers it has. */
export class Rollout {
  private instances: Container[] = [];
  private predecessors: Container[] = [];
  private watches: Watch[] = [];
  private generation = '';
  private before = NOTHING;
  /** The failure of a hook, held back while the service sets up a new volume. */
  private hookFailure?: unknown;
  /** The ids of containers that the engine can no longer start, and that new ones must replace. */
  private readonly wedged = new Set<string>();
  /** The restart policies that the service's containers had, which show what earlier deploys found it to be. */
  private policies: string[] = [];
  private hasFilesOnTrial = false;

  constructor(
    private readonly host: Host,
    private readonly revision: Revision,
    private readonly context: ApplyContext,
  ) {}

  private async inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const limit = await this.host.once('limiter', async () => limiter(AT_ONCE));
    return limit(() => {
      this.context.signal.throwIfAborted();
      return task();
    });
  }

  async apply({ useCopies = false } = {}): Promise<void> {
    try {
      await this.bringUp(useCopies);
    } catch (error) {
      if (this.wedged.size === 0) throw error;
      await this.bringUp(useCopies);
    }
  }

  private async bringUp(useCopies: boolean): Promise<void> {
    const { host, revision, context } = this;
    const { service } = revision;
    const networks = await ensureNetworks(host, service, context);
    const [existing, placements, hosts] = await Promise.all([
      listContainers(host, service.name),
      placeFiles(host, revision, { ...context, useCopies }),
      findHosts(host, service),
    ]);
    this.hasFilesOnTrial = [...placements.values()].some(({ onTrial }) => onTrial);
    const hostIds = new Map([...hosts].map(([name, { id }]) => [name, id]));
    const startsFirst = gapOf(service, revision.data) === undefined;
    const wholeSet = startsFirst && (service.routes.length > 0 || isFronted(service));
    const usable = existing.filter(({ id }) => !this.wedged.has(id));
    const keepers = chooseKeepers(usable, { revision, context, placements, hosts: hostIds, networks, wholeSet });
    this.generation = keepers.find(Boolean)?.expect?.generation ?? `pctl-${randomBytes(6).toString('hex')}`;
    this.predecessors = existing.filter((container) => !keepers.includes(container));

    this.policies = existing.map(restartOf);
    this.before = await lookAtPredecessors(host, revision, this.predecessors, context);

    const names = keepers.map((_, index) => containerName(service, index + 1));
    await makeWay(host, service.name, names);
    // Where no name is taken, containers get theirs at once. Another service may only just be giving one up.
    const isVacant = existing.length === 0;
    const folders = keepers.includes(undefined) && !this.predecessors.some(isUp);
    if (folders) await syncUploads(host, revision, context);
    this.instances = await allEnded(
      keepers.map(async (keeper, index) => {
        const name = isVacant
          ? (names[index] as string)
          : passingName(names[index] as string, 'new', randomBytes(4).toString('hex'));
        const creation = {
          name,
          revision,
          replica: index + 1,
          generation: this.generation,
          placements,
          hosts: hostIds,
        };
        return keeper ?? this.inTurn(() => createContainer(host, creation));
      }),
    );

    context.signal.throwIfAborted();
    if (!startsFirst) {
      if (!this.instances.some(isUp)) await holdTraffic(host, this.predecessors.filter(isUp), context);
      await this.takeOver();
    }
    if (!folders) await syncUploads(host, revision, context);
    await freePorts(host, service, context);
    // A namespace is made anew when its container restarts.
    const hostsStartedAt = Math.max(
      0,
      ...[...hosts.values()].filter(isUp).map(({ info }) => Date.parse(info.State.StartedAt)),
    );
    if (context.restart) await holdTraffic(host, this.instances.filter(isUp), context);
    this.watches = await allEnded(
      this.instances.map((container, index) => this.launch(container, names[index] as string, hostsStartedAt)),
    );
  }

  private async launch(container: Container, name: string, hostsStartedAt: number): Promise<Watch> {
    const { host, revision, context } = this;
    const { service } = revision;
    const { postStart } = service.container;
    if (!restartPolicies(service, host.engine.local).includes(restartOf(container)))
      await setRestart(host, container, service.restart);
    const state = stateOf(container);
    // The run that started it may have been killed before its hook had run.
    const mayLackHook = postStart && context.unverified && context.previous?.id !== revision.id;
    const mustRestart =
      isUp(container) &&
      (context.restart || mayLackHook || Date.parse(container.info.State.StartedAt) < hostsStartedAt);
    const isLeftAlone =
      (['running', 'starting'].includes(state) && !mustRestart) || (service.job && state === 'completed');
    if (mustRestart) await stop(host, container, context);
    if (!isLeftAlone) {
      context.progress('starting');
      await this.inTurn(() => start(host, container)).catch((error: unknown) => {
        if (isWedged(error)) this.wedged.add(container.id);
        throw error;
      });
      context.started(name);
      if (postStart) await this.runPostStart(container, postStart);
    }
    const expected = await expectationsOf(
      host,
      revision,
      container,
      context,
      this.lendsNetwork ? NOTHING : this.before,
    );
    return new Watch(host, revision, container, context, expected, !isLeftAlone);
  }

  /** A container whose hook has failed is stopped, so that no later run takes it for one that has started. */
  private async runPostStart(container: Container, hooks: Hooks): Promise<void> {
    const { host, context } = this;
    context.progress('running its post-start hook');
    try {
      await runHooks(host, container, hooks, {
        kind: 'post-start',
        limitMs: context.timeoutMs,
        signal: context.signal,
      });
    } catch (error) {
      this.hookFailure ??= error;
      if (context.settingUp) return;
      await stopNow(host, container);
      throw error;
    }
  }

  /** Its ports may be those of a service that joins its network, as behind a VPN, and that starts only after it. */
  private get lendsNetwork(): boolean {
    return this.context.services.some(
      ({ container }) => container.networkMode === `service:${this.revision.service.name}`,
    );
  }

  private recordPorts(): void {
    const ports = this.watches[0]?.listensOn;
    if (ports) this.context.listensOn(ports);
  }

  /** Sets the predecessors aside, and gives the instances their names. */
  private async takeOver(): Promise<void> {
    const { host, revision, context } = this;
    await allEnded(this.predecessors.splice(0).map((container) => setAside(host, container, context)));
    await allEnded(
      this.instances.map((container, index) => rename(host, container, containerName(revision.service, index + 1))),
    );
  }

  async ready(): Promise<End> {
    try {
      return await this.untilReady();
    } catch (error) {
      if (!this.hasFilesOnTrial || this.context.signal.aborted) throw error;
      await this.apply({ useCopies: true });
      return this.untilReady();
    }
  }

  private async untilReady(): Promise<End> {
    const ends = await this.watchAll((watch, signal) => watch.untilReady(signal));
    if (this.hookFailure) throw this.hookFailure;
    if (!this.lendsNetwork) this.recordPorts();
    return endOf(ends);
  }

  async promote(): Promise<void> {
    const { host, revision, context, generation } = this;
    const serving = this.predecessors.filter(isUp);
    // The old ones still serve, so there is time to see that the new ones stay up.
    if (serving.length > 0) await this.settle();
    context.signal.throwIfAborted();
    const ports = this.watches[0]?.routedPorts;
    await switchTraffic(host, { service: revision.service, generation, predecessors: serving, ports }, context);
    await this.takeOver();
  }

  private async settle(leastMs?: number): Promise<End> {
    return endOf(await this.watchAll((watch, signal) => watch.untilSettled(signal, leastMs)));
  }

  async confirm(): Promise<End> {
    const end = await this.settle();
    if (end === 'finished') return end;
    if (this.lendsNetwork) {
      await this.watchAll((watch, signal) => watch.untilServing(signal, this.before));
      this.recordPorts();
    }
    if (this.context.steadyMs > 0) await this.watchAll((watch, signal) => watch.untilSteady(signal));
    return hasDefaultPolicy(this.host, this.revision.service) ? this.giveDefaultPolicy() : end;
  }

  /** See `restart-policy.ts`. What may be a one-off first gets time to end. */
  private async giveDefaultPolicy(): Promise<End> {
    const { host, revision, context, policies } = this;
    const { service } = revision;
    const first = this.instances[0] && (await inspect(host, this.instances[0].id));
    if (!first) return 'serving';
    const keepsRunning =
      policies.includes('unless-stopped') ||
      (await isServer(host, first, service)) ||
      (context.previous !== undefined && !context.previous.finished && (await catchesStop(host, first)));
    if (!keepsRunning && !policies.includes('on-failure') && (await this.settle(ONE_OFF_MS)) === 'finished')
      return 'finished';
    await applyPolicy(host, service, this.instances, keepsRunning ? 'unless-stopped' : undefined);
    return 'serving';
  }

  /** One replica's failure ends the wait for the others. */
  private async watchAll<Result>(wait: (watch: Watch, signal: AbortSignal) => Promise<Result>): Promise<Result[]> {
    const failed = new AbortController();
    const signal = AbortSignal.any([this.context.signal, failed.signal]);
    try {
      return await Promise.all(this.watches.map((watch) => wait(watch, signal)));
    } finally {
      failed.abort();
    }
  }
}
