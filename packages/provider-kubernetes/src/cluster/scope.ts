import { setTimeout as sleep } from 'node:timers/promises';
import { type ConnectContext, limiter, memoized, PctlError } from '@pctl/core/provider';
import type { Api } from '../api/api';
import type { Kind, Manifest, Metadata } from '../api/kinds';
import type { Cloud, Flavour } from '../base/flavour';
import { nameOf } from '../base/names';
import { serviceLabels, stackLabels } from '../manifests/meta';
import type { Workload } from '../manifests/workload';

/** One stack in one namespace. */
export class Scope {
  readonly stack: string;
  readonly labels: Record<string, string>;
  /** This connection created the namespace. */
  madeNamespace = false;
  /** For writes to an object that several services have in common. */
  readonly inTurn = limiter(1);
  private readonly shared = memoized<unknown>();

  constructor(
    readonly api: Api,
    readonly context: ConnectContext,
    readonly flavour: Flavour,
    readonly cloud?: Cloud,
  ) {
    this.stack = context.stack;
    this.labels = stackLabels(context.stack);
  }

  /** For work that several services need. */
  once<Result>(key: string, make: () => Promise<Result>): Promise<Result> {
    return this.shared(key, make) as Promise<Result>;
  }

  serviceNamed(name: string): { stack: string; id: string } {
    return { stack: this.stack, id: `${this.stack}-${name}` };
  }

  owns({ metadata }: { metadata: Metadata }): boolean {
    return Object.entries(this.labels).every(([key, value]) => metadata.labels?.[key] === value);
  }

  async owned<K extends Kind>(kind: K, name: string): Promise<Manifest<K> | undefined> {
    const object = await this.api.get(kind, name);
    return object && this.owns(object) ? object : undefined;
  }

  async workloadsOf(service: string): Promise<Workload[]> {
    const name = nameOf(this.serviceNamed(service));
    const found = await Promise.all([this.owned('Deployment', name), this.owned('Job', name)]);
    return found.filter((workload) => workload !== undefined);
  }

  podsOf(service: string): Promise<Manifest<'Pod'>[]> {
    return this.api.list('Pod', { labels: serviceLabels(this.serviceNamed(service)) });
  }

  /** Says whose an object is, which the stack needs and does not own. */
  takenBy({ kind, metadata }: Manifest): string {
    const stack = metadata.labels?.['pctl-stack'];
    const owner = stack ? `belongs to the stack "${stack}"` : 'was not made by pctl';
    return `the ${kind} "${metadata.name}" in namespace "${metadata.namespace ?? this.api.namespace}" ${owner}`;
  }

  error(message: string, output?: string[]): PctlError {
    return new PctlError('failed', `[${this.flavour.name}] ${message}`, { output });
  }
}

/** Asks until there is an answer: often at first, and then less. Undefined if the time ran out. */
export async function poll<Result>(
  limitMs: number,
  signal: AbortSignal | undefined,
  ask: () => Promise<Result | undefined | false>,
): Promise<Result | undefined> {
  for (const startedAt = performance.now(); ; ) {
    signal?.throwIfAborted();
    const answer = await ask();
    const waitedMs = performance.now() - startedAt;
    if (answer || waitedMs >= limitMs) return answer || undefined;
    await sleep(Math.min(1000, 150 + waitedMs / 20));
  }
}
