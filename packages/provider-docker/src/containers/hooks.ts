import { addAbortSignal } from 'node:stream';
import { text } from 'node:stream/consumers';
import { type ContainerSettings, formatDuration, PctlError, type Work } from '@pctl/core/provider';
import type { Host } from '../base/host';
import type { Container } from './container';
import { exitCodeOf } from './exec';

type Hooks = NonNullable<ContainerSettings['preStop']>;

async function runHook(host: Host, id: string, hook: Hooks[number], signal: AbortSignal): Promise<[number, string]> {
  const exec = await host.docker.getContainer(id).exec({
    Cmd: hook.command,
    User: hook.user,
    Privileged: hook.privileged,
    WorkingDir: hook.workingDir,
    Env: Object.entries(hook.env ?? {}).map(([key, value]) => `${key}=${value}`),
    AttachStdout: true,
    Tty: true,
    abortSignal: signal,
  });
  const output = await text(addAbortSignal(signal, await exec.start({ Tty: true, abortSignal: signal })));
  return [await exitCodeOf(exec), output];
}

/** Runs hooks in turn, all within one limit. The engine cannot end a hook that passes it: the container's stop does. */
export async function runHooks(
  host: Host,
  { id, service }: Container,
  hooks: Hooks,
  kind: 'post-start' | 'pre-stop',
  limitMs: number,
  work: Work,
): Promise<void> {
  const { signal } = work;
  work.progress(`running its ${kind} hook`);
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), limitMs);
  const what = `The ${kind} hook of "${service}"`;
  try {
    for (const hook of hooks) {
      const [status, output] = await runHook(host, id, hook, AbortSignal.any([signal, late.signal]));
      if (status === 0) continue;
      throw new PctlError('failed', `${what} exited with status ${status}`, {
        output: output.trim().split(/\r?\n/).slice(-20),
      });
    }
  } catch (error) {
    signal.throwIfAborted();
    if (!late.signal.aborted) throw error;
    const limit = kind === 'pre-stop' ? 'stop_grace_period' : 'timeout';
    throw new PctlError('failed', `${what} did not end within its ${limit} of ${formatDuration(limitMs)}`);
  } finally {
    clearTimeout(timer);
  }
}
