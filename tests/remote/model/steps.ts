import { editor, FIRST_STACK } from './edits';
import { seeded } from './random';
import { JOB, type Stack } from './stack';

export type Outage = 'engine restart' | 'reboot';

export interface Interruption {
  by: 'kill -9' | 'Ctrl-C' | Outage;
  /** It strikes at this event of the engine, which unlike a time means the same on a slow machine. */
  atEvent: number;
}

export interface Deploy {
  kind: 'deploy';
  file: Stack;
  noRollback?: boolean;
  /** The user's word that the volume may start empty. */
  consent?: '--allow-new' | '--allow-empty-volume';
  interruption?: Interruption;
}

export interface Rollback {
  kind: 'rollback';
  /** Names the release this many before the live one. */
  back?: number;
  interruption?: Interruption;
}

export interface Lifecycle {
  kind: 'stop' | 'start' | 'restart';
  /** Default: all. */
  service?: string;
}

export interface Prune {
  kind: 'prune';
  what: 'container' | 'image' | 'network' | 'volume' | 'builder' | 'system';
  flags: string[];
}

export type Step = Deploy | Rollback | Lifecycle | Prune | { kind: Outage };

const prune = (what: Prune['what'], ...flags: string[]): Prune => ({ kind: 'prune', what, flags });

const PRUNES = [
  prune('container'),
  prune('image'),
  prune('image', '--all'),
  prune('network'),
  prune('volume'),
  prune('builder', '--all'),
  prune('system'),
  prune('system', '--all'),
  prune('system', '--all', '--volumes'),
];

/** The steps of a seed. They follow from it alone, whatever comes of each. */
export function stepsOf(seed: number, count: number): Step[] {
  const random = seeded(seed);
  const { edit, spoil } = editor(random);
  const files = [FIRST_STACK];
  const file = () => files.at(-1);

  function deploy(next: Stack, more: Partial<Deploy> = {}): Deploy {
    files.push(next);
    return { kind: 'deploy', file: next, ...more };
  }
  const edited = () => edit(file(), random.between(1, 3));
  const perhapsSpoilt = () => (random.chance(0.25) ? spoil(edited()) : edited());
  const interrupted = (by: Interruption['by']) => ({ interruption: { by, atEvent: random.between(1, 40) } });
  const anyService = () => random.pick([undefined, ...Object.keys(file()).filter((name) => name !== JOB)]);
  const nextPrune = random.deck(PRUNES);
  const nextRecovery = random.deck<() => Step>([
    () => ({ kind: 'start' }),
    () => ({ kind: 'rollback' }),
    () => deploy(edit(file(), 0)),
  ]);

  // Some faults need several steps in a row, which chance alone would seldom give.
  const nextEpisode = random.deck<() => Step[]>([
    () => [deploy(edited())],
    () => [deploy(edited())],
    () => [deploy(edited()), { kind: 'rollback' }],
    () => [deploy(random.chance(0.5) ? file() : edit(files.at(-2) ?? file(), 0))],
    () => [deploy(spoil(edited()))],
    () => [deploy(spoil(edited()), { noRollback: true })],
    () => [deploy(perhapsSpoilt(), interrupted('kill -9'))],
    () => [deploy(perhapsSpoilt(), interrupted(random.pick(['kill -9', 'Ctrl-C'])))],
    () => [deploy(perhapsSpoilt(), interrupted(random.pick(['engine restart', 'reboot'])))],
    () => [{ kind: 'rollback', back: random.between(1, 5), ...(random.chance(0.4) && interrupted('kill -9')) }],
    () => [{ kind: 'restart', service: anyService() }],
    () => [{ kind: 'stop', service: anyService() }],
    () => [{ kind: 'start', service: anyService() }],
    () => [{ kind: 'engine restart' }],
    () => [{ kind: 'reboot' }],
    () => [nextPrune()],
    () => [prune('system', '--all', '--volumes'), { kind: 'rollback' }],
    () => [{ kind: 'stop', service: random.chance(0.5) ? undefined : anyService() }, nextPrune(), nextRecovery()()],
  ]);

  const steps: Step[] = [{ kind: 'deploy', file: FIRST_STACK }];
  while (steps.length < count) steps.push(...nextEpisode()());
  return steps.slice(0, count);
}
