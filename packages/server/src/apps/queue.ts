import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { PctlError } from '@pctl/core';
import { messageOf } from '@pctl/core/provider';
import type { JobView, Pending, Task } from '../data/model';
import type { AppStore } from '../data/store';
import { failureOf, RequestError } from '../errors';
import { refusals } from '../refusals';
import { Job } from './job';

const KEPT_JOBS = 200;
const [FIRST_WAIT_MS, LAST_WAIT_MS] = [250, 64_000];

const stopping = (): PctlError => new PctlError('interrupted', 'The server is stopping; this goes on when it is back');

export type Work = (job: Job) => Promise<JobView['result']>;

export interface QueueOptions {
  store: AppStore;
  /** Aborts when the server stops. */
  signal: AbortSignal;
  most: number;
  perform(app: string, task: Task, job: Job): Promise<JobView['result']>;
  log(line: string): void;
}

/** Runs each app's jobs one after another. A job is on disk before it is accepted, and until it has ended. */
export class Queue {
  private readonly jobs = new Map<string, Job>();
  private readonly tails = new Map<string, Promise<void>>();

  constructor(private readonly options: QueueOptions) {}

  get(id: string): Job {
    const job = this.jobs.get(id);
    if (!job) throw new RequestError('missing', 'No such job; ended ones are forgotten at a restart');
    return job;
  }

  /** The job that is running, or about to. */
  current(app: string): JobView | undefined {
    return this.jobs.get(this.options.store.find(app)?.pending[0]?.id ?? '')?.view;
  }

  /** `work` is for a task that cannot be stored whole, such as a push. */
  async submit(app: string, task: Task, work?: Work): Promise<Job> {
    const { store, most, signal } = this.options;
    if (signal.aborted) throw new PctlError('interrupted', 'The server is stopping');
    if (store.orNew(app).pending.length >= most) throw new RequestError('busy', refusals.queueFull({ app, most }));
    const entry = { id: randomUUID(), task };
    const saved = store.update(app, ({ pending }) => ({ pending: [...pending, entry] }));
    const job = this.enqueue(app, entry, work, saved);
    await saved;
    return job;
  }

  /** Takes up what the last run of the server left. */
  resume(): void {
    for (const { name, pending } of this.options.store.all) {
      for (const { id, task, attempts = 0 } of pending) {
        // A pusher has seen the push fail, and a rollback that had committed would go further back.
        const isRepeatable = task.action === 'deploy' || task.action === 'destroy';
        const isSafe = task.action !== 'push' && (attempts === 0 || (isRepeatable && attempts < 2));
        const resumed: Task = isSafe ? task : { action: 'repair' };
        this.enqueue(name, { id, task: resumed }, (job) => this.performWhenReachable(resumed, job));
      }
    }
  }

  async idle(): Promise<void> {
    await Promise.all(this.tails.values());
  }

  /** After a reboot, the server may be up before its target is. */
  private async performWhenReachable(task: Task, job: Job): Promise<JobView['result']> {
    const { perform, signal } = this.options;
    for (let waitMs = FIRST_WAIT_MS; ; waitMs *= 2) {
      try {
        return await perform(job.view.app, task, job);
      } catch (error) {
        if (failureOf(error).code !== 'unreachable' || waitMs > LAST_WAIT_MS) throw error;
      }
      await sleep(waitMs, undefined, { signal }).catch(() => {
        throw stopping();
      });
    }
  }

  private enqueue(app: string, { id, task }: Pending, work?: Work, saved?: Promise<void>): Job {
    const { perform, log } = this.options;
    const job = new Job(id, app, task.action);
    this.jobs.set(id, job);
    const ended = [...this.jobs.values()].filter(({ view }) => view.endedAt);
    for (const { view } of ended.slice(0, -KEPT_JOBS)) this.jobs.delete(view.id);

    const tail = (this.tails.get(app) ?? Promise.resolve())
      .then(() =>
        this.run(job, async () => {
          await saved;
          return work ? work(job) : perform(app, task, job);
        }),
      )
      .catch((error: unknown) => log(`${app}: cannot save the app: ${messageOf(error)}`))
      .finally(() => {
        if (this.tails.get(app) === tail) this.tails.delete(app);
        job.announce();
      });
    this.tails.set(app, tail);
    return job;
  }

  private async run(job: Job, work: () => Promise<JobView['result']>): Promise<void> {
    const { store, signal, log } = this.options;
    const { id, app, action } = job.view;
    const count = (step: number): Promise<void> =>
      store.update(app, ({ pending }) => ({
        pending: pending.map((entry) =>
          entry.id === id ? { ...entry, attempts: (entry.attempts ?? 0) + step } : entry,
        ),
      }));
    let hasBegun = false;
    await job.run(async () => {
      if (signal.aborted) throw stopping();
      hasBegun = true;
      await count(1);
      return work();
    });
    const { result: _result, ...last } = job.view;
    log(`${app}: ${action} ${last.state}${last.error ? `: ${last.error.message.split('\n')[0]}` : ''}`);
    // It was stopped in good order, and so starts afresh with the next server.
    if (signal.aborted && last.error?.code === 'interrupted') return hasBegun ? count(-1) : undefined;

    const { claimed, vars, pending } = store.orNew(app);
    const others = pending.filter((entry) => entry.id !== id);
    const isNothing = !claimed && others.length === 0 && Object.keys(vars).length === 0;
    await (isNothing ? store.remove(app) : store.update(app, () => ({ pending: others, last })));
  }
}
