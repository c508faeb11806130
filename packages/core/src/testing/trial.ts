import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import * as pctl from '../index';
import type { Subject } from './subject';

export interface Check {
  name: string;
  /** The settings that a provider must honour for the check to apply, beyond `command` and `env`. */
  needs?: pctl.Setting[];
  run(trial: Trial): Promise<void>;
}

export type Draft = Partial<pctl.ServiceInput>;

const PATIENCE_MS = 120_000;

/** A service that runs `first`, writes a token to `boot` by which a new start can be told, and waits. */
export function idle(value: string, more: Draft = {}, first = ':'): Draft {
  return {
    command: `trap 'exit 0' TERM; ${first}; od -An -N8 -tx1 /dev/urandom > boot; sleep 3600 & wait`,
    env: { TEXT: value },
    // A check each second, in every instance of several behaviours at once, slows down a small machine.
    health: { command: 'test -s boot', interval: 3, retries: 120 },
    ...more,
  };
}

/** Repeats an assertion until it holds. */
export async function eventually(assertion: () => unknown): Promise<void> {
  for (const end = Date.now() + PATIENCE_MS / 2; Date.now() < end; await sleep(200)) {
    const [outcome] = await Promise.allSettled([(async () => assertion())()]);
    if (outcome.status === 'fulfilled') return;
  }
  await assertion();
}

export async function failureOf(work: Promise<unknown>): Promise<pctl.PctlError> {
  const error = await work.then(
    () => assert.fail('The command succeeded, and should have failed'),
    (thrown: unknown) => thrown,
  );
  if (pctl.isPctlError(error)) return error;
  throw error;
}

/** One stack in a folder of its own, driven through core's public commands. */
export class Trial {
  private services: Record<string, Draft> = { web: idle('one') };
  private readonly targets: pctl.Target[] = [];

  private constructor(
    readonly subject: Subject,
    readonly name: string,
    private readonly place: Record<string, unknown>,
    readonly cwd: string,
  ) {}

  /** With `beside`, the stack shares that one's target, and its name begins with that one's. */
  static async run(subject: Subject, check: Check['run'], beside?: Trial): Promise<void> {
    const name = beside ? `${beside.name}-b` : `t${randomBytes(5).toString('hex')}`;
    const place = beside?.place ?? subject.options?.(name) ?? {};
    const trial = new Trial(subject, name, place, await mkdtemp(join(tmpdir(), 'pctl-behaviour-')));
    try {
      await check(trial);
    } catch (error) {
      await trial.end().catch(() => undefined);
      throw error;
    }
    await trial.end();
    if (subject.traces) await eventually(async () => assert.deepEqual(await subject.traces?.(name), []));
  }

  private async end(): Promise<void> {
    try {
      await pctl.destroy({ ...this.options, volumes: true, lockTimeoutMs: PATIENCE_MS });
      await this.assertGone();
    } finally {
      await Promise.allSettled(this.targets.map((target) => target.close?.()));
      await rm(this.cwd, { recursive: true, force: true });
    }
  }

  /** For any of core's commands, on the services that were last declared. */
  get options(): pctl.StackOptions {
    const { provider, image = 'busybox', env } = this.subject;
    const base = { image, scale: { replica: 1 }, timeout: PATIENCE_MS / 1000 };
    const services = Object.entries(this.services).map(([name, draft]) => [
      name,
      { ...base, ...draft, provider: { name: provider.name, options: this.place } },
    ]);
    const stack = { name: this.name, services: Object.fromEntries(services) };
    return { stack, cwd: this.cwd, env, providers: [provider as pctl.Provider] };
  }

  declare(services: Record<string, Draft>): pctl.StackOptions {
    this.services = services;
    return this.options;
  }

  deploy(services = this.services, more: pctl.DeployOptions = {}): Promise<pctl.DeployResult> {
    return pctl.deploy({ ...this.declare(services), allowNew: true, ...more });
  }

  async write(path: string, content: string): Promise<void> {
    await mkdir(dirname(join(this.cwd, path)), { recursive: true });
    await writeFile(join(this.cwd, path), content);
  }

  /** A connection of the check's own. */
  async connect(): Promise<pctl.Target> {
    const { placed, env, cwd } = await pctl.loadProject(this.options);
    const { provider, address, credentials } = (placed[0] ?? assert.fail('The stack has no service')).destination;
    const context = { stack: this.name, address, credentials, dir: cwd, cwd, env };
    const target = await provider.connect({ ...context, signal: new AbortController().signal, report() {} });
    this.targets.push(target);
    return target;
  }

  async target(): Promise<pctl.Target> {
    return this.targets[0] ?? this.connect();
  }

  /** Runs a command in a service, or with `how` in a fresh instance of it. */
  async attach(
    service: string,
    command: string[],
    { input, how = pctl.exec }: { input?: string; how?: typeof pctl.exec } = {},
  ): Promise<{ status: number; stdout: string; stderr: string }> {
    assert.ok((await this.target()).attach?.exec, 'The behaviour suite looks into instances, and needs attach.exec');
    const [stdout, stderr] = [new PassThrough(), new PassThrough()];
    const texts = Promise.all([text(stdout), text(stderr)]);
    const stdin = input === undefined ? undefined : Readable.from([Buffer.from(input)]);
    const status = await how({ ...this.options, service, command, stdin, stdout, stderr });
    stdout.end();
    stderr.end();
    const [out, err] = await texts;
    return { status, stdout: out, stderr: err };
  }

  /** The output of a script that must succeed in a service. */
  async sh(service: string, script: string): Promise<string> {
    const { status, stdout, stderr } = await this.attach(service, ['sh', '-c', script]);
    assert.equal(status, 0, `"${script}" exited with ${status} in "${service}": ${stderr}`);
    return stdout;
  }

  /** The lines that `pctl logs` gives, as `SERVICE: TEXT`. */
  async logs(more: Partial<pctl.LogsOptions>): Promise<string[]> {
    const lines: string[] = [];
    await pctl.logs({ ...this.options, ...more, onLine: ({ service, text }) => lines.push(`${service}: ${text}`) });
    return lines;
  }

  /** What an `idle` service was given, and the token of its start. */
  async look(service: string): Promise<{ value: string; boot: string }> {
    const wait = 'for i in 1 2 3 4 5; do test -s boot || sleep 1; done';
    const [boot = '', ...value] = (await this.sh(service, `${wait}; cat boot && printf %s "$TEXT"`)).split('\n');
    return { value: value.join('\n'), boot };
  }

  /** The states of each service's instances, as the target has them. */
  async states(): Promise<Record<string, pctl.InstanceState[]>> {
    const { services } = await (await this.target()).observe();
    return Object.fromEntries(services.map(({ name, instances }) => [name, instances.map(({ state }) => state)]));
  }

  /** By key, the version of each record. */
  async records(): Promise<Record<string, string | undefined>> {
    const { records } = await this.target();
    const versions = (await records.keys()).map(async (key) => [key, (await records.read(key))?.version]);
    return Object.fromEntries(await Promise.all(versions));
  }

  /** The target has just these services, each with one running instance, and a deploy would change nothing. */
  async assertSettled(...services: string[]): Promise<void> {
    assert.deepEqual(await this.states(), Object.fromEntries(services.map((name) => [name, ['running']])));
    const { steps } = await pctl.plan(this.options);
    assert.deepEqual(
      steps.filter(({ action }) => action !== 'none'),
      [],
    );
  }

  async assertGone(): Promise<void> {
    assert.deepEqual(await this.states(), {});
    assert.deepEqual(await this.records(), {});
    assert.deepEqual(await ((await this.target()).volumes?.list([]) ?? []), []);
  }
}
