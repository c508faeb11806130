import { setTimeout as sleep } from 'node:timers/promises';
import { type ApplyContext, PctlError, type Service } from '@pctl/core/provider';
import { linesOf, type Process, runBeside } from './instances';

/** A service with no health check must stay up for this long. */
const SETTLE_MS = 2000;

export async function waitUntilReady(
  service: Service,
  find: () => Promise<Process[]>,
  { signal, timeoutMs }: ApplyContext,
): Promise<'serving' | 'finished'> {
  const began = Date.now();
  const check = service.health ? service.health.command : undefined;
  const passes = async (instance: Process): Promise<boolean> => {
    if (service.job) return instance.state === 'completed';
    if (!check) return Date.now() - began >= SETTLE_MS;
    const command = typeof check === 'string' ? ['sh', '-c', check] : check;
    return (await runBeside(instance, { command, signal: AbortSignal.timeout(SETTLE_MS) }).catch(() => 1)) === 0;
  };
  const failure = async (instance: Process, what: string): Promise<PctlError> =>
    new PctlError('failed', `"${instance.name}" ${what}`, { output: (await linesOf(instance)).slice(-20) });

  for (;;) {
    const instances = await find();
    const dead = instances.find(({ state }) => state !== 'running' && !(service.job && state === 'completed'));
    if (dead) throw await failure(dead, 'has exited');
    const passed = await Promise.all(instances.map(passes));
    const late = instances[passed.indexOf(false)];
    if (!late) return service.job ? 'finished' : 'serving';
    if (Date.now() - began > timeoutMs) throw await failure(late, 'was not ready in time');
    await sleep(100, undefined, { signal });
  }
}
