import type { Store } from '@pctl/core';
import type { Context } from './context';

export function canAsk({ stderr }: Context): boolean {
  return Boolean(process.stdin.isTTY && stderr.stream.isTTY);
}

/** Anything but yes is no. */
export async function ask(
  { stderr, reporter, options }: Context,
  question: string,
  before: string[] = [],
): Promise<boolean> {
  reporter.pause();
  stderr.lines(before);
  stderr.write(`${question} [y/N] `);
  const { createInterface } = await import('node:readline');
  const answers = createInterface({ input: process.stdin, terminal: false, signal: options.signal });
  try {
    for await (const answer of answers) return /^y(es)?$/i.test(answer.trim());
    return false;
  } finally {
    answers.close();
  }
}

/** A deploy's `confirmNew`. With no terminal, the deploy goes on. */
export function askIfNew(context: Context): ((volumes: Store[]) => Promise<boolean>) | undefined {
  return canAsk(context) ? () => ask(context, 'Is this its first deploy there?') : undefined;
}
