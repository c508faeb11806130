import { mapTexts, type Problem } from '../base/errors';
import type { Work } from '../contract/rollout';
import type { Project } from '../load/project';
import type { Destination } from '../load/providers';
import type { Outcome, PctlEvent } from '../plan/events';
import type { ServiceRef } from '../plan/steps';

/** Sends one command's events to its caller, masked. */
export class Reporter {
  private readonly warned = new Set<string>();

  constructor(private readonly project: Pick<Project, 'name' | 'mask' | 'options'>) {}

  emit(event: PctlEvent): void {
    this.project.options.onEvent?.(this.masked(event));
  }

  private masked(event: PctlEvent): PctlEvent {
    const hide = (text: string): string => this.project.mask.sentence(text);
    if (event.type === 'progress') return { ...event, text: hide(event.text) };
    if (event.type === 'warning') return { ...event, problem: mapTexts(event.problem, hide) };
    return 'message' in event ? { ...event, message: hide(event.message) } : event;
  }

  note(message: string): void {
    this.emit({ type: 'note', message });
  }

  /** Says each thing once, however often the plan is made. */
  warn(warning: string | Problem): void {
    const problem = typeof warning === 'string' ? { message: warning } : warning;
    if (!this.warned.has(problem.message)) this.emit({ type: 'warning', problem });
    this.warned.add(problem.message);
  }

  refTo({ provider, label }: Destination, service: string): ServiceRef {
    return { provider: provider.name, target: label, service, id: `${this.project.name}-${service}` };
  }

  outcome(at: Destination, service: string, outcome: Outcome, more?: { replicas?: number; detail?: string }): void {
    this.emit({ type: 'service', outcome, ...more, ...this.refTo(at, service) });
  }

  /** What a provider reports through, while it works on one service. */
  work(at: Destination, service: string, signal: AbortSignal): Work {
    const ref = this.refTo(at, service);
    const about = (message: string): string => `[${ref.provider}] "${service}": ${message}`;
    return {
      signal,
      progress: (text) => this.emit({ type: 'progress', text, ...ref }),
      started: (instance) => this.emit({ type: 'started', instance, ...ref }),
      note: (message) => this.note(about(message)),
      warn: (message, options) => this.warn(options?.namesService ? `[${ref.provider}] ${message}` : about(message)),
    };
  }
}
