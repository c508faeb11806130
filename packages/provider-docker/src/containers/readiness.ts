import { setTimeout as sleep } from 'node:timers/promises';
import { formatDuration, PctlError } from '@pctl/core';
import { execIn, healthCommandOf } from '@pctl/engine';
import type Dockerode from 'dockerode';
import type { ApplyContext, Host, Revision } from '../host';
import { tcpPorts } from '../traffic/check-routes';
import { openToProxy } from '../traffic/proxy-container';
import { type Container, inspect } from './container';
import { lastLines } from './logs';
import { socketsOf } from './sockets';
import {
  type Expectations,
  judge,
  judgeState,
  listens,
  routedPorts,
  SETTLE_MS,
  type Sight,
  type Verdict,
} from './verdict';

type Info = Dockerode.ContainerInspectInfo;

const CHECK_TIMEOUT_MS = 30_000;
/** A container that was started this long ago counts as settled, even if the two clocks differ somewhat. */
const LONG_UP_MS = 60_000;

/** Follows one container from its start until the commit. */
export class Watch {
  /** The port behind each of its domains, as of the last look before it was ready. */
  routedPorts: number[] = [];
  private listening?: number[];
  private readonly expected: Expectations;
  private readonly check?: string[];
  private readonly beganAt = performance.now();
  private readonly restartsBefore: number;
  /** About the container's current run. */
  private run?: { startedAt: string; since: number; healthySince?: number; passed?: boolean };
  private probe?: Promise<void>;
  private nextProbeAt = 0;
  private probeOutput = '';
  private isReady = false;

  constructor(
    private readonly host: Host,
    private readonly revision: Revision,
    private readonly container: Container,
    private readonly context: ApplyContext,
    justStarted: boolean,
  ) {
    const { service } = revision;
    const { info } = container;
    const declared = [...service.ports, ...service.expose];
    const ports = declared.filter(({ protocol }) => protocol === 'tcp').map((port) => port.container);
    this.check = healthCommandOf(info.Config);
    this.restartsBefore = justStarted ? 0 : info.RestartCount;
    this.expected = {
      job: service.job,
      hasCheck: this.check !== undefined,
      ports: [...new Set(ports)],
      hasPorts: declared.length + service.routes.length > 0,
      exposed: tcpPorts(info.Config.ExposedPorts),
      routes: service.routes.map(({ port }) => port),
      replacing: context.replacing,
    };
    const upMs = Date.now() - Date.parse(info.State.StartedAt);
    if (!justStarted && upMs > LONG_UP_MS)
      this.run = { startedAt: info.State.StartedAt, since: -upMs, healthySince: -upMs };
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

    if (
      state === 'running' &&
      !this.expected.job &&
      !this.isReady &&
      (!run.passed || this.expected.routes.length > 0)
    ) {
      // In a shared namespace, only a declared port can be told from the neighbours'.
      const isBlind = this.expected.ports.length === 0 && /^(host$|container:)/.test(info.HostConfig.NetworkMode ?? '');
      const sockets = isBlind ? undefined : await socketsOf(this.host, info);
      this.listening = sockets && [
        ...new Set(sockets.filter(({ listening, loopback }) => listening && !loopback).map(({ port }) => port)),
      ];
      this.routedPorts = routedPorts(this.expected, { listening: this.listening, upMs: now - run.since });
      this.listening ??= await openToProxy(this.host, info, this.routedPorts);
      if (!run.passed && listens(this.expected, this.listening)) this.startProbe(info, signal);
    }
    const sight: Sight = {
      state,
      exitCode: State.ExitCode,
      outOfMemory: State.OOMKilled,
      restarts: info.RestartCount - this.restartsBefore,
      upMs: now - run.since,
      listening: this.listening,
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

  private async until(decide: (sight: Sight) => Verdict, signal: AbortSignal): Promise<'serving' | 'finished'> {
    const { context } = this;
    const startedAt = performance.now();
    for (let said = ''; ; ) {
      signal.throwIfAborted();
      const { sight, info } = await this.look(signal);
      const verdict = decide(sight);
      if (verdict.is === 'failed') throw await this.failure(verdict.why, info);
      if (verdict.is !== 'waiting') {
        if (verdict.warning) context.warn(verdict.warning);
        return verdict.is;
      }
      const waitedMs = performance.now() - startedAt;
      if (waitedMs > context.timeoutMs) {
        throw await this.failure(
          `was not ready within ${formatDuration(context.timeoutMs)}: still waiting for ${verdict.for}`,
          info,
        );
      }
      if (said !== verdict.for && !this.isReady) context.progress(`waiting for ${verdict.for}`);
      said = verdict.for;
      // Often at first, when most containers become ready, and then less, to leave the engine to its work.
      await Promise.race([
        sleep(this.probe ? 500 : Math.min(500, 25 + waitedMs / 10)),
        ...(this.probe ? [this.probe] : []),
      ]);
    }
  }

  async untilReady(signal: AbortSignal): Promise<'serving' | 'finished'> {
    const end = await this.until((sight) => judge(this.expected, sight), signal);
    this.isReady = true;
    return end;
  }

  /** It must still run; and where no check vouches for it and a release is at stake, it must have run for a while. */
  async untilSettled(signal: AbortSignal): Promise<void> {
    const { expected } = this;
    const needsTime = !expected.hasCheck && (expected.replacing || this.context.updating);
    await this.until((sight) => {
      const isYoung = (needsTime || sight.restarts > 0) && sight.upMs < SETTLE_MS;
      return judgeState(expected, sight) ?? (isYoung ? { is: 'waiting', for: 'it to stay up' } : { is: 'serving' });
    }, signal);
  }
}
