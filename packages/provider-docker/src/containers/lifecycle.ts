import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ContainerSettings, isPctlError, limiter, PctlError, quote, type Work } from '@pctl/core';
import { engineMessage, type Host, unless } from '../host';
import { PRE_STOP } from './config';
import { type Container, isUp, restartOf, restartPolicy } from './container';
import { exitCodeOf } from './exec';
import { isPassing, passingName } from './names';

const STAGGER_MS = 500;

type Hooks = NonNullable<ContainerSettings['preStop']>;

async function runHooks(host: Host, container: Container, hooks: Hooks, what: string): Promise<void> {
  for (const { command, user, privileged, workingDir, env = {} } of hooks) {
    const Env = Object.entries(env).map(([key, value]) => `${key}=${value}`);
    const options = {
      Cmd: command,
      User: user,
      Privileged: privileged,
      WorkingDir: workingDir,
      Env,
      AttachStdout: true,
      Tty: true,
    };
    const exec = await host.docker.getContainer(container.id).exec(options);
    const output = await text(await exec.start({ Tty: true }));
    const status = await exitCodeOf(exec);
    if (status !== 0) {
      throw new PctlError('failed', `The ${what} hook of "${container.service}" exited with status ${status}`, {
        output: output.trim().split(/\r?\n/).slice(-20),
      });
    }
  }
}

/** Starts any container, ours or a helper, and words the failures that users can mend. */
export async function startById(host: Host, id: string, who: string): Promise<void> {
  try {
    await unless(host.docker.getContainer(id).start(), 304);
  } catch (error) {
    if (isPctlError(error)) throw error;
    const message = engineMessage(error);
    const port =
      /already (allocated|in use)/.test(message) &&
      /(?:Bind for|listen \w+|host port(?: for)?) (?:\[.*?\]|[\d.]*|::):(\d+)/.exec(message)?.[1];
    const advice = `Port ${port} is in use on ${host.engine.local ? 'this machine' : host.engine.description}; stop what holds it, or give ${who} another port`;
    throw new PctlError('failed', port ? advice : `Cannot start ${who}: ${quote(message)}`, { cause: error });
  }
}

export async function start(host: Host, container: Container, postStart: Hooks = []): Promise<void> {
  const handle = host.docker.getContainer(container.id);
  if (container.info.State.Paused) await handle.unpause();
  else await startById(host, container.id, `"${container.service}"`);
  await runHooks(host, container, postStart, 'post-start');
}

/** Docker 20.10 can deadlock for good when two containers leave a network at one instant. A slow stop holds up no other. */
async function staggered(host: Host, request: () => Promise<unknown>): Promise<unknown> {
  if (host.engine.supports('1.42')) return request();
  const inTurn = await host.once('stops', async () => limiter(1));
  const { reply } = await inTurn(async () => {
    const sent = { reply: request() };
    await Promise.race([sent.reply, sleep(STAGGER_MS, undefined, { ref: false })]);
    return sent;
  });
  return reply;
}

export async function stop(host: Host, container: Container, work: Work): Promise<void> {
  if (!isUp(container)) return;
  const handle = host.docker.getContainer(container.id);
  if (container.info.State.Paused) await handle.unpause();
  const hooks = container.info.Config.Env?.find((entry) => entry.startsWith(`${PRE_STOP}=`))?.slice(
    PRE_STOP.length + 1,
  );
  // A broken hook must not make the container that holds it impossible to replace.
  if (hooks)
    await runHooks(host, container, JSON.parse(hooks), 'pre-stop').catch((error: unknown) =>
      work.warn(quote(isPctlError(error) ? error : engineMessage(error))),
    );
  work.progress('stopping');
  await staggered(host, () => unless(handle.stop(), 304, 404));
}

export async function setRestart(host: Host, container: Container, restart: string): Promise<void> {
  if (restartOf(container) !== restart)
    await unless(host.docker.getContainer(container.id).update({ RestartPolicy: restartPolicy(restart) }));
}

export async function rename(host: Host, container: Container, name: string): Promise<void> {
  if (container.name !== name) await host.docker.getContainer(container.id).rename({ name });
  container.name = name;
}

/** Stops a container and keeps it until the commit, in such a way that no reboot brings it back. */
export async function setAside(host: Host, container: Container, work: Work): Promise<void> {
  await stop(host, container, work);
  await setRestart(host, container, 'no');
  if (!isPassing(container.name))
    await unless(rename(host, container, passingName(container.name, 'old', container.id)));
}
