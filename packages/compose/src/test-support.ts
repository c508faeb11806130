import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { isPctlError } from '@pctl/core';
import { type ComposeOptions, formatProblem } from '@pctl/core/internal';
import { onTestFinished } from 'vitest';

export type Files = Record<string, string | Uint8Array>;

/** Writes a project into a folder called `shop`, for one test. Text alone is its `compose.yaml`. */
export function project(files: Files | string, options: Partial<ComposeOptions> = {}): ComposeOptions {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), 'pctl compose é ')));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  const cwd = join(parent, 'shop');
  mkdirSync(cwd);
  for (const [name, text] of Object.entries(typeof files === 'string' ? { 'compose.yaml': files } : files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  return { cwd, ...options, env: { HOME: '/home/user', ...options.env } };
}

/** A file with the one service `web`, given its further keys in flow style. */
export function web(keys: string, rest = ''): string {
  return `services:\n  web: {image: nginx, ${keys}}\n${rest}`;
}

/** The problems of a refusal, as lines. Anything but a refusal fails the test. */
export async function refusal(work: Promise<unknown>): Promise<string[]> {
  try {
    await work;
  } catch (error) {
    if (isPctlError(error)) return error.problems.length > 0 ? error.problems.map(formatProblem) : [error.message];
    throw error;
  }
  throw new Error('Expected a refusal');
}
