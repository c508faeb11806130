import { formatError, isPctlError, PctlError } from '@pctl/core';
import { messageOf } from '@pctl/core/provider';
import type { Style } from '../terminal/style';
import { safeLines, uncoloured } from '../terminal/text';

function asPctlError(error: unknown): PctlError {
  return isPctlError(error) ? error : new PctlError('failed', messageOf(error));
}

/** Frames alone: the message of a cause has not been masked. */
function traceOf(error: unknown, depth = 0): string[] {
  if (!(error instanceof Error) || depth > 5) return [];
  const frames = (error.stack ?? '').split('\n').filter((line) => /^ {4}at .*(:\d+|\))$/.test(line));
  return [`${depth > 0 ? 'caused by ' : ''}${error.name}`, ...frames, ...traceOf(error.cause, depth + 1)];
}

export function failureView(error: unknown, verbose: boolean, { paint }: Style): string[] {
  const { message, output, aftermath } = asPctlError(error);
  const text = formatError(new PctlError('failed', message, { output: output.map(uncoloured), aftermath }));
  const [first = '', ...others] = safeLines([text, ...(verbose ? traceOf(error) : [])].join('\n')).split('\n');
  return [paint('red', first), ...others];
}

export function failureDocument(error: unknown): object {
  const { code, message, problems, output, aftermath } = asPctlError(error);
  return { error: { code, message, problems, output, aftermath } };
}
