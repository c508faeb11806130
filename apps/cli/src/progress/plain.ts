import { formatEvent, type Line, type PctlEvent, type Step } from '@pctl/core';
import { isChange } from '@pctl/core/internal';
import type { Channels } from '../terminal/channel';
import { safeLine, uncoloured } from '../terminal/text';
import type { Reporter } from './reporter';

function stepLines(step: Step): string[] {
  const { provider, id, action, reasons, gap, risks, notes } = step;
  const isNews = isChange(step) || action === 'refresh' || action === 'external';
  return [
    ...(isNews ? [`${action} "${id}"${reasons.length > 0 ? `: ${reasons.join('; ')}` : ''}`] : []),
    ...(gap ? [`gap for "${id}": ${gap}`] : []),
    ...risks.map((risk) => `data of "${id}": ${risk}`),
    ...(isNews ? notes.map((note) => `note on "${id}": ${note}`) : []),
  ].map((text) => `[${provider}] ${text}`);
}

/** A line for each event, for logs and pipes. */
export class PlainReporter implements Reporter {
  private readonly started = new Set<string>();
  private readonly lastProgress = new Map<string, string>();

  constructor(
    private readonly channels: Channels,
    private readonly verbose: boolean,
  ) {}

  event(event: PctlEvent): void {
    for (const { stream, text } of this.linesOf(event)) {
      const channel = this.channels[stream];
      const line = safeLine(text);
      if (event.type === 'warning') channel.lines([channel.style.paint('yellow', line)]);
      else channel.lines([event.type === 'target' ? channel.style.paint('dim', line) : line]);
    }
  }

  notice(text: string): void {
    this.channels.stderr.lines([text]);
  }

  pause(): void {}

  private linesOf(event: PctlEvent): Line[] {
    if (event.type === 'plan') return event.plan.steps.flatMap(stepLines).map((text) => ({ stream: 'stdout', text }));
    if (event.type === 'started') this.started.add(event.instance);
    // A lone container has its service's name, so the two lines would be the same.
    if (event.type === 'service' && event.outcome === 'started' && this.started.has(event.id)) return [];
    if (event.type !== 'progress') return [formatEvent(event) ?? []].flat();
    if (!this.verbose || this.lastProgress.get(event.id) === event.text) return [];
    this.lastProgress.set(event.id, event.text);
    return [{ stream: 'stderr', text: `[${event.provider}] "${event.id}": ${uncoloured(event.text)}` }];
  }
}
