import type { Outcome, PctlEvent, Plan } from '@pctl/core';
import { isChange } from '@pctl/core/internal';
import type { Channels } from '../terminal/channel';
import { LiveArea } from '../terminal/live-area';
import type { Colour, Style } from '../terminal/style';
import { counted, safeData, safeLine, truncate, uncoloured } from '../terminal/text';
import { stepsView } from '../views/plan';
import { PlainReporter } from './plain';
import type { Reporter } from './reporter';

export interface Row {
  service: string;
  /** Absent until work on it begins. */
  busy?: { text: string; since: number };
}

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const MARKS: Partial<Record<Outcome, [Colour, string]>> = {
  failed: ['red', '✗'],
  reverted: ['yellow', '↩'],
};

function seconds(since: number, now: number): string {
  return `${((now - since) / 1000).toFixed(1)}s`;
}

/** The services that are not done, busy ones first, cut to fit the window. */
export function frame(all: Row[], { paint, columns }: Style, height: number, nameWidth: number, now: number): string[] {
  const ordered = [...all.filter(({ busy }) => busy), ...all.filter(({ busy }) => !busy)];
  const shown = ordered.length > height ? ordered.slice(0, Math.max(1, height - 1)) : ordered;
  const width = Math.max(1, Math.min(nameWidth, Math.floor(columns / 2) - 4));
  const lines = shown.map(({ service, busy }) => {
    const name = truncate(service, width).padEnd(width);
    const room = columns - width - 6;
    if (!busy) return paint('dim', `  · ${name}  ${truncate('waiting', room)}`);
    const time = room > 20 ? ` ${seconds(busy.since, now)}` : '';
    const spinner = paint('cyan', SPINNER.charAt(Math.floor(now / 100) % SPINNER.length));
    return `  ${spinner} ${name}  ${truncate(busy.text, room - time.length)}${paint('dim', time)}`;
  });
  const hidden = ordered.length - shown.length;
  return hidden > 0 && height > 1 ? [...lines, paint('dim', truncate(`    and ${hidden} more`, columns))] : lines;
}

/** A line for each service, which shows its progress and stays on the screen once it has an outcome. */
export class LiveReporter implements Reporter {
  private readonly rows = new Map<string, Row>();
  private readonly area: LiveArea;
  private readonly plain: PlainReporter;
  /** Held back while their names are all that is known, so that they can be aligned. */
  private unchanged: string[] = [];
  private nameWidth = 0;

  constructor(private readonly channels: Channels) {
    const { stdout } = channels;
    this.plain = new PlainReporter(channels, false);
    this.area = new LiveArea(stdout, (columns, height) =>
      frame([...this.rows.values()], { ...stdout.style, columns }, height, this.nameWidth, performance.now()),
    );
  }

  event(event: PctlEvent): void {
    if (event.type === 'plan') this.begin(event.plan);
    else if (event.type === 'progress') this.update(event.service, uncoloured(event.text));
    else if (event.type === 'started') this.update(event.service, `started ${event.instance}`);
    else if (event.type === 'service') this.finish(safeData(event));
    else {
      if (event.type === 'reverting' || event.type === 'committed') this.rows.clear();
      this.above(() => this.plain.event(event));
    }
  }

  notice(text: string): void {
    this.above(() => this.plain.notice(text));
  }

  pause(): void {
    this.area.hide();
    this.above(() => undefined);
  }

  private above(write: () => void): void {
    this.area.above(() => {
      const { stdout } = this.channels;
      const line = (name: string): string => `  = ${name.padEnd(this.nameWidth)}  unchanged, skipping`;
      stdout.lines(this.unchanged.map((name) => stdout.style.paint('dim', line(name))));
      this.unchanged = [];
      write();
    });
  }

  private rowOf(written: string): Row {
    const service = safeLine(written);
    const row = this.rows.get(service) ?? { service };
    this.rows.set(service, row);
    this.nameWidth = Math.max(this.nameWidth, service.length);
    this.area.show();
    return row;
  }

  private begin(plan: Plan): void {
    const { stdout } = this.channels;
    const news = plan.steps.filter(({ action, risks }) => (action !== 'none' && action !== 'keep') || risks.length > 0);
    this.nameWidth = Math.max(0, ...plan.steps.map(({ service }) => service.length));
    if (news.length > 0) this.above(() => stdout.lines(['', ...stepsView(safeData(news), stdout.style), '']));
    for (const step of news) if (isChange(step) || step.action === 'refresh') this.rowOf(step.service);
  }

  private update(service: string, text: string): void {
    const row = this.rowOf(service);
    row.busy = { text: safeLine(text), since: row.busy?.since ?? performance.now() };
  }

  private finish({ service, outcome, replicas = 1, detail }: Extract<PctlEvent, { type: 'service' }>): void {
    const { busy } = this.rowOf(service);
    this.rows.delete(service);
    if (outcome === 'unchanged') {
      this.unchanged.push(service);
      return;
    }
    const { stdout } = this.channels;
    const { paint } = stdout.style;
    const [colour, mark] = MARKS[outcome] ?? ['green', '✓'];
    const more = detail ?? (outcome === 'deployed' && replicas !== 1 ? counted(replicas, 'replica') : undefined);
    const time = busy ? paint('dim', ` ${seconds(busy.since, performance.now())}`) : '';
    const text = `${outcome}${more ? ` (${more})` : ''}${time}`;
    this.above(() => stdout.lines([`  ${paint(colour, mark)} ${service.padEnd(this.nameWidth)}  ${text}`]));
  }
}
