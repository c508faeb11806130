import { setImmediate } from 'node:timers/promises';
import type { Using } from '../session/session';

/** Keeps a revert from stopping a service while that sets up a new store. */
export class SetUps {
  /** After Ctrl-C nothing is waited for, so these go on by themselves. */
  readonly leftRunning = new Set<string>();
  private readonly unfinished = new Set<string>();

  constructor(
    private readonly session: Using<'signal' | 'reporter' | 'store'>,
    private readonly waits: ReadonlyMap<string, Promise<boolean>>,
  ) {}

  /** `mustGoBack`: the live release has the service, so it cannot be left on the new revision. */
  async mayTouch(service: string, mustGoBack: boolean): Promise<boolean> {
    const wait = this.waits.get(service);
    if (!wait) return true;
    if ((await Promise.race([wait, setImmediate()])) === undefined)
      this.session.reporter.note(`Letting "${service}" finish setting up its new volume`);
    if (await wait) return true;
    const isLeft = this.session.signal.aborted && !mustGoBack;
    (isLeft ? this.leftRunning : this.unfinished).add(service);
    return !isLeft;
  }

  report(): string[] {
    const afresh = this.session.store.live ? '' : ' To start afresh, run "pctl destroy --volumes".';
    return [
      ...[...this.leftRunning].map((name) => `"${name}" was left running, to finish setting up its new volume.`),
      ...[...this.unfinished].map(
        (name) => `"${name}" never served from its new volume, which may hold a set-up that is half done.${afresh}`,
      ),
    ];
  }
}
