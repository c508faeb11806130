import type { Diagnostic } from './diagnostics';

/** One thing wrong with, or worth saying about, the user's input. */
export interface Problem extends Partial<Diagnostic> {
  message: string;
  /** Dotted path of the setting, such as `services.web.ports.0`. */
  path?: string;
  file?: string;
  line?: number;
}

/** Why a command will not act on input that is valid. */
export type Refusal = Problem & Diagnostic;

export type ErrorCode =
  /** The input is wrong. Nothing was changed. */
  | 'invalid'
  /** The input is valid, but acting on it would be unsafe. Nothing was changed. */
  | 'refused'
  /** A target did not answer. A revert waits for it. */
  | 'unreachable'
  /** A target's disk is full. */
  | 'full'
  /** Another run holds the stack, or took it over. */
  | 'locked'
  | 'interrupted'
  | 'failed';

export interface ErrorDetails {
  problems?: Problem[];
  /** Last log lines and health output of what failed. */
  output?: string[];
  /** What was done about the failure, and what runs now. It is not masked, so it holds only our own words. */
  aftermath?: string[];
  cause?: unknown;
}

/** A failure whose message is written for the user: it says what happened and what to do next. */
export class PctlError extends Error {
  override readonly name = 'PctlError';
  readonly code: ErrorCode;
  readonly problems: Problem[];
  readonly output: string[];
  readonly aftermath: string[];

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message, { cause: details.cause });
    this.code = code;
    this.problems = details.problems ?? [];
    this.output = details.output ?? [];
    this.aftermath = details.aftermath ?? [];
  }
}

/** Use this instead of `instanceof`: a provider may have loaded its own copy of this package. */
export function isPctlError(error: unknown): error is PctlError {
  return error instanceof Error && error.name === 'PctlError';
}

export function hasCode(error: unknown, code: ErrorCode): boolean {
  return isPctlError(error) && error.code === code;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** `path: message (file:line)`, less the parts that are unknown. */
export function formatProblem({ path, message, file, line }: Problem): string {
  const place = file ? ` (${file}${line ? `:${line}` : ''})` : '';
  return `${path ? `${path}: ` : ''}${message}${place}`;
}

/** Passes all that a problem says through `change`: its message, summary and advice, and each text among its data. */
export function mapTexts<Kind extends Problem>(problem: Kind, change: (text: string) => string): Kind {
  const { message, summary, advice, data } = problem;
  const changed: Problem = { message: change(message) };
  if (summary) changed.summary = change(summary);
  if (advice) changed.advice = change(advice);
  if (data)
    changed.data = JSON.parse(JSON.stringify(data), (_, value) => (typeof value === 'string' ? change(value) : value));
  return { ...problem, ...changed };
}

/** An error that lists every problem under one heading. */
export function problemsError(heading: string, problems: Problem[], code: ErrorCode = 'invalid'): PctlError {
  const lines = problems.map((problem) => `  - ${formatProblem(problem)}`);
  return new PctlError(code, [heading, ...lines].join('\n'), { problems });
}

/** An error that is one diagnostic, which a program finds in `problems`. */
export function diagnosticError(
  diagnostic: Diagnostic,
  code: ErrorCode = 'refused',
  details?: ErrorDetails,
): PctlError {
  return new PctlError(code, diagnostic.message, { ...details, problems: [diagnostic] });
}

/** All that a user should read about a failure, and no stack trace. */
export function formatError(error: unknown): string {
  if (!isPctlError(error)) return messageOf(error);
  return [error.message, ...error.output.map((line) => `  | ${line}`), ...error.aftermath].join('\n');
}
