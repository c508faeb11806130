import * as core from '@pctl/core';
import { type Connected, pack, unpack, withTarget } from '@pctl/core/internal';
import { canonical } from '@pctl/core/provider';
import type { Deployed, Values } from './values';

/** Among the stack's records on its target, all of which `destroy --volumes` deletes. */
const KEY = 'template';
const VERSION = 1;

export interface Memory {
  template: string;
  /** As the last deploy kept them. */
  values: Values;
  /** By number, what each release was deployed with, for a rollback to bring back. */
  releases: Record<number, Deployed>;
}

/** A release's origin is the number of the deploy whose values it has: its own, or the one that it restores. */
export interface History {
  /** The live release's number. */
  live?: number;
  /** That of the live release, or of the one that was destroyed. */
  origin?: number;
  /** Those of all kept releases. */
  origins: number[];
}

/** What a target remembers of an app that a template made. */
export class AppMemory {
  private record?: core.StoredRecord;

  constructor(
    readonly app: string,
    readonly label: string,
    readonly target: core.Target,
    private readonly releases: Connected['releases'],
  ) {}

  async read(): Promise<Memory | undefined> {
    const record = await this.target.records.read(KEY);
    this.record = record;
    if (!record) return undefined;
    const { version, template, values, releases } = JSON.parse(Buffer.from(record.value, 'base64').toString());
    if (version !== VERSION)
      throw new core.PctlError('refused', `A later pctl deployed "${this.app}" on ${this.label}; upgrade this one`);
    return { template, values, releases: releases ? (unpack(releases) as Memory['releases']) : {} };
  }

  /** False if another run has written since the last `read`. */
  async write(memory: Memory): Promise<boolean> {
    const stored = { version: VERSION, ...memory, releases: pack(memory.releases) };
    const value = Buffer.from(canonical(stored)).toString('base64');
    if (value === this.record?.value) return true;
    const version = await this.target.records.write(KEY, value, this.record?.version);
    if (version !== undefined) this.record = { value, version };
    return version !== undefined;
  }

  async history(): Promise<History> {
    const { kept, destroyed } = await this.releases();
    const origins = kept.map(({ number, restores }) => restores ?? number);
    return { live: kept[0]?.number, origin: origins[0] ?? destroyed, origins };
  }
}

/** Connects to the target of the stack's first service. */
export function withMemory<Result>(
  options: core.StackOptions,
  use: (memory: AppMemory) => Promise<Result>,
): Promise<Result> {
  return withTarget(options, ({ project, label, target, releases }) =>
    use(new AppMemory(project.name, label, target, releases)),
  );
}
