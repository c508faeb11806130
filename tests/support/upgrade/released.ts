import type { TestContext } from 'vitest';
import { hasReleasedCommit, releasedCli } from '../../../scripts/lib/released.mjs';
import { cliPath, type project } from '../project';

export type Project = ReturnType<typeof project>;

/** The released CLI. In a clone that lacks its commit the test is skipped, and the stored fixtures stand for it. */
export function released(context: TestContext): string {
  const cli = releasedCli();
  if (cli) return cli;
  if (hasReleasedCommit()) throw new Error('The released commit has not been built: run this file with "npm test"');
  return context.skip('this clone lacks the released commit');
}

/** Runs `work` with another CLI than today's. */
export async function using(cli: string, p: Project, work: () => Promise<unknown>) {
  p.cli = cli;
  await work().finally(() => {
    p.cli = cliPath();
  });
}

/** The image of every service, and what it needs mounted. */
export interface Base {
  image: string;
  /** A folder of the target, for `/bin`. */
  programs?: string;
}

export const BUSYBOX: Base = { image: 'busybox' };

export const mountsOf = ({ programs }: Base) => (programs ? [`${programs}:/bin:ro`] : []);

/** A stack on its target, as seen with none of the code under test. */
export interface Target {
  flags: string[];
  /** What changes when anything is replaced or started again. */
  instances(): Promise<string[]>;
  sh(service: string, script: string): Promise<string>;
}
