import { isDeepStrictEqual } from 'node:util';
import { eventually } from '../../support/shell';
import { answersAllowed, differences } from './compare';
import { ADDRESSES, answerAt, type Observation, observe, type Scene, SILENT } from './observe';
import { perform, wordsOf } from './perform';
import { type Outcome, outcomesOf } from './rules';
import { DB, DB_PORT } from './stack';
import type { Step } from './steps';
import { EMPTY_SERVER, servingIn, type World } from './world';

/** How long containers may take to come back, or to finish what a run that was cut short asked of them. */
const SETTLE_MS = 60_000;

/** After any other step, the first look must agree: pctl has said that it is done. */
function needsTime(step: Step): boolean {
  return step.kind === 'reboot' || step.kind === 'engine restart' || 'interruption' in step || 'noRollback' in step;
}

const titlesOf = (outcomes: Outcome[]) => [...new Set(outcomes.map(({ title }) => title))].join(', or ');

/** Takes steps on a server, and keeps the worlds that agree with all that has been seen. */
export class Trial {
  private worlds: World[] = [EMPTY_SERVER];
  private seen = { containers: [] } as Observation;

  constructor(
    private readonly scene: Scene,
    private readonly log: (line: string) => void,
  ) {}

  async take(step: Step): Promise<void> {
    const [{ data, releases }] = this.worlds;
    await this.check(step);
    if (step.kind !== 'deploy' || data) return;
    // It was refused, for want of data. The user gives their word, for a file that works.
    const file = structuredClone(step.file);
    for (const service of Object.values(file)) service.fault = undefined;
    await this.check({ kind: 'deploy', file, consent: releases.length > 0 ? '--allow-empty-volume' : '--allow-new' });
  }

  private async check(step: Step): Promise<void> {
    const live = this.worlds[0].releases[0]?.number ?? 0;
    const { file, interruption } = step as Extract<Step, { kind: 'deploy' }>;
    const when = interruption ? `, with ${interruption.by} at event ${interruption.atEvent}` : '';
    this.log(`${wordsOf(step, live).join(' ')}${when}`);
    if (file) this.log(`    ${JSON.stringify(file).replaceAll('"', '')}`);

    const outcomes = this.worlds.flatMap((world) => outcomesOf(world, step));
    const { exit, output } = await perform(this.scene, step, live);
    const narrow = () => this.narrow(step, outcomes, exit);
    const possible = await (needsTime(step) ? eventually(narrow, SETTLE_MS) : narrow()).catch((error) => {
      throw new Error(`${error.message}\n\nThe step printed:\n${output}`);
    });
    this.log(`    -> ${titlesOf(possible)}`);
    this.worlds = possible
      .map(({ world }) => world)
      .filter((world, index, all) => all.findIndex((other) => isDeepStrictEqual(other, world)) === index);
    await this.count();
  }

  private async narrow(step: Step, outcomes: Outcome[], exit: number | null): Promise<Outcome[]> {
    const likely = outcomes.filter((outcome) => outcome.exit === exit);
    const mayBeSilent = ADDRESSES.filter((address) =>
      likely.some(({ world }) => answersAllowed(world, address).includes(SILENT)),
    );
    const seen = await observe(this.scene, mayBeSilent, step.kind === 'deploy' || step.kind === 'rollback');
    const verdicts = outcomes.map((outcome) => ({ outcome, lines: differences(outcome, exit, this.seen, seen) }));
    const possible = verdicts.flatMap(({ outcome, lines }) => (lines.length === 0 ? outcome : []));
    if (possible.length > 0) {
      this.seen = seen;
      return possible;
    }
    const nearest = verdicts.sort((a, b) => a.lines.length - b.lines.length).slice(0, 2);
    const lines = [
      `The model allows: ${titlesOf(outcomes)}`,
      ...nearest.map(({ outcome, lines }) => [`It is not "${outcome.title}":`, ...lines].join('\n  ')),
      'Containers:',
      ...seen.containers.map(({ name, state, text }) => `  ${name}: ${state} ${text ?? ''}`),
      ...seen.plan.refusals.map(({ message }) => `The plan refuses: ${message}`),
    ];
    throw new Error(lines.join('\n'));
  }

  /** Has the database add one to its counter, which the next look must find. */
  private async count(): Promise<void> {
    if (!this.worlds.every((world) => servingIn(world).includes(DB))) return;
    await answerAt(this.scene, String(DB_PORT), '/cgi-bin/count');
    this.worlds = this.worlds.map(({ data, ...world }) => ({ ...world, data: { ...data, counter: data.counter + 1 } }));
  }
}
