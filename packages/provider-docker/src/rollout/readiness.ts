import { setTimeout as sleep } from 'node:timers/promises';
import { formatDuration, PctlError } from '@pctl/core/provider';
import { execIn, healthCommandOf } from '@pctl/engine';
import type Dockerode from 'dockerode';
import type { ApplyContext, Host, Revision } from '../base/host';
import { edgeNetworkName } from '../base/names';
import { type Container, inspect } from '../containers/container';
import { ageOf, isRecycled } from '../containers/crashes';
import { lastLines } from '../containers/logs';
import { portsIn, socketsOf, socketsThroughHelper } from '../containers/sockets';
import { openToProxy } from '../traffic/proxy-container';
import { type Before, isBlind, servingPorts } from './expectations';
import {
  declaredOf,
  type Expectations,
  hasStarted,
  judge,
  judgeState,
  listens,
  owed,
  routedPorts,
  SETTLE_MS,
  type Sight,
  type Verdict,
} from './verdict';

type Info = Dockerode.ContainerInspectInfo;
export type End = 'serving' | 'finished';

const CHECK_TIMEOUT_MS = 30_000;
/** A container that was started this long ago counts as settled, even if the two clocks differ somewhat. */
const LONG_UP_MS = 60_000;

/** Follows one container from its start until the commit. */
export class Watch {
  /** The port behind each of its domains, as of the last look before it was ready. */
  routedPorts: number[] = [];
  private ports: Pick<Sight, 'listening' | 'loopback' | 'narrow'> = { loopback: [], narrow: [] };
  private readonly check?: string[];
  private readonly beganAt = performance.now();
  private readonly restartsBefore: number;
  /** About the container's current run. */
  private run?: { startedAt: string; since: number; healthySince?: number; startedSince?: number; passed?: boolean };
  private probe?: Promise<void>;
  private nextProbeAt = 0;
  private probeOutput = '';
  private isReady = false;

  constructor(
    private readonly host: Host,
    private readonly revision: Revision,
    private readonly container: Container,
    private readonly context: ApplyContext,
    private expected: Expectations,
    justStarted: boolean,
  ) {
    const { info } = container;
    this.check = healthCommandOf(info.Config);
    this.restartsBefore = justStarted ? 0 : info.RestartCount;
    const upMs = Date.now() - Date.parse(info.State.StartedAt);
    if (!justStarted && upMs > LONG_UP_MS)
      this.run = { startedAt: info.State.StartedAt, since: -upMs, healthySince: -upMs };
  }

  /** The ports on which it was last seen to serve. */
  get listensOn(): number[] | undefined {
    const { listening } = this.ports;
    return listening && servingPorts(listening, [...declaredOf(this.expected), ...this.routedPorts]);
  }

  private async readPorts(info: Info, upMs: number): Promise<void> {
    const { host, expected, context, revision } = this;
    let sockets = isBlind(revision.service) ? undefined : await socketsOf(host, info);
    if (!sockets && declaredOf(expected).length + expected.routes.length > 0)
      sockets = await socketsThroughHelper(host, info);
    // Which network's address a program picks can change with any start. Only a release that ran is let off.
    const isProven = context.recorded || context.previous?.id === revision.id;
    const addresses = Object.entries(info.NetworkSettings.Networks).flatMap(([name, { IPAddress }]) =>
      IPAddress && (!isProven || name === edgeNetworkName(host.stack)) ? IPAddress : [],
    );
    this.ports = sockets ? portsIn(sockets, addresses) : { loopback: [], narrow: [] };
    this.routedPorts = routedPorts(expected, { listening: this.ports.listening, upMs });
    this.ports.listening ??= await openToProxy(host, info, this.routedPorts);
  }

  /** Runs the health check beside the polling, which a slow check must not hold up. Its failures count for nothing. */
  private startProbe(info: Info, signal: AbortSignal): void {
    const { check, run } = this;
    if (!check || !run || this.probe || performance.now() < this.nextProbeAt) return;
    const limit = AbortSignal.timeout(Math.ceil((info.Config.Healthcheck?.Timeout ?? 0) / 1e6) || CHECK_TIMEOUT_MS);
    this.probe = execIn(this.host.engine, info.Id, check, { signal: AbortSignal.any([signal, limit]) })
      .then(({ exitCode, output }) => {
        run.passed = exitCode === 0;
        this.probeOutput = output;
      })
      .catch(() => undefined)
      .finally(() => {
        this.probe = undefined;
        this.nextProbeAt = performance.now() + Math.min(2000, 50 + (performance.now() - this.beganAt) / 10);
      });
  }

  private async look(signal: AbortSignal): Promise<{ sight: Sight; info: Info }> {
    const { info } = (await inspect(this.host, this.container.id)) ?? {};
    if (!info)
      throw new PctlError('failed', `The container of "${this.revision.service.name}" was removed during the deploy`);
    const { State } = info;
    const state = State.Restarting ? 'restarting' : State.Running ? 'running' : 'exited';
    if (this.run?.startedAt !== State.StartedAt)
      this.run = { startedAt: State.StartedAt, since: this.run ? performance.now() : this.beganAt };
    const { run } = this;
    // Its sockets may take long to read, and the container may have ended by then.
    const now = performance.now();
    if (State.Health?.Status === 'healthy') run.healthySince ??= now;

    const { expected } = this;
    const isOpen = run.passed && expected.routes.length === 0 && owed(expected, this.ports).length === 0;
    if (state === 'running' && !expected.job && !this.isReady && !isOpen) {
      await this.readPorts(info, now - run.since);
      if (hasStarted(expected, this.ports)) run.startedSince ??= now;
      if (!run.passed && listens(expected, this.ports.listening)) this.startProbe(info, signal);
    }
    const sight: Sight = {
      state,
      exitCode: State.ExitCode,
      outOfMemory: State.OOMKilled,
      restarts: info.RestartCount - this.restartsBefore,
      upMs: now - run.since,
      ...this.ports,
      startedMs: now - (run.startedSince ?? now),
      health: State.Health?.Status,
      healthyMs: now - (run.healthySince ?? now),
      passed: run.passed ?? false,
    };
    return { sight, info };
  }

  private async failure(why: string, info: Info): Promise<PctlError> {
    const health = (info.State.Health?.Log?.at(-1)?.Output || this.probeOutput).trim();
    const output = [
      ...(await lastLines(this.host, info)),
      ...(health
        ? health
            .split('\n')
            .slice(-5)
            .map((line) => `health check: ${line}`)
        : []),
    ];
    return new PctlError('failed', `[docker] "${this.revision.service.id}" ${why}`, { output });
  }

  private async until(
    decide: (sight: Sight, info: Info) => Verdict | Promise<Verdict>,
    signal: AbortSignal,
  ): Promise<End> {
    const { context } = this;
    const startedAt = performance.now();
    for (let said = ''; ; ) {
      signal.throwIfAborted();
      const { sight, info } = await this.look(signal);
      const verdict = await decide(sight, info);
      if (verdict.is === 'failed') throw await this.failure(verdict.why, info);
      if (verdict.is !== 'waiting') {
        if (verdict.warning) context.warn(verdict.warning);
        return verdict.is;
      }
      const waitedMs = performance.now() - startedAt;
      // The waits after that have ends of their own.
      if (waitedMs > context.timeoutMs + (this.isReady ? LONG_UP_MS : 0)) {
        throw await this.failure(
          `was not ready within ${formatDuration(context.timeoutMs)}: still waiting for ${verdict.for}`,
          info,
        );
      }
      if (said !== verdict.for && (!this.isReady || waitedMs > SETTLE_MS)) {
        said = verdict.for;
        context.progress(`waiting for ${said}`);
      }
      // Often at first, when most containers become ready, and then less, to leave the engine to its work.
      await Promise.race([
        sleep(this.probe ? 500 : Math.min(500, 25 + waitedMs / 10)),
        ...(this.probe ? [this.probe] : []),
      ]);
    }
  }

  async untilReady(signal: AbortSignal): Promise<End> {
    const end = await this.until((sight) => judge(this.expected, sight), signal);
    this.isReady = true;
    return end;
  }

  /** A second wait, for ports that could not be asked of it the first time. */
  async untilServing(signal: AbortSignal, before: Before): Promise<void> {
    this.expected = { ...this.expected, ...before };
    this.isReady = false;
    if (this.run) this.run.passed = false;
    await this.untilReady(signal);
  }

  /** It must still run; and where no check vouches for it and a release is at stake, it must have run for a while. */
  untilSettled(signal: AbortSignal, leastMs = 0): Promise<End> {
    const { expected } = this;
    const needsTime = !expected.hasCheck && (expected.replacing || this.context.updating);
    return this.until((sight) => {
      const early = judgeState(expected, sight);
      if (early) return early;
      if (sight.upMs < leastMs) return { is: 'waiting', for: 'it to show that it keeps running' };
      const isYoung = (needsTime || sight.restarts > 0) && sight.upMs < SETTLE_MS;
      return isYoung ? { is: 'waiting', for: 'it to stay up' } : { is: 'serving' };
    }, signal);
  }

  /** For a service that has been crashing: one more crash fails it. */
  async untilSteady(signal: AbortSignal): Promise<void> {
    const { host, expected, context } = this;
    const { sight: first, info } = await this.look(signal);
    const endsAt = performance.now() + context.steadyMs - (await ageOf(host, info.State.StartedAt));
    await this.until(async (sight, now) => {
      // While it restarts, a revert would take it for broken, and put a new one with a clean record in its place.
      if (sight.restarts > first.restarts && sight.state === 'running') {
        if (await isRecycled(host, now, expected.hasPorts)) return { is: 'serving' };
        return { is: 'failed', why: `keeps crashing: it has been restarted ${now.RestartCount} times` };
      }
      const verdict = judgeState(expected, sight);
      return verdict ?? (performance.now() < endsAt ? { is: 'waiting', for: 'it to stay up' } : { is: 'serving' });
    }, signal);
  }
}
