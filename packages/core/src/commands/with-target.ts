import { PctlError } from '../base/errors';
import type { Target } from '../contract/target';
import type { StackOptions } from '../load/options';
import type { Project } from '../load/project';
import type { ReleaseInfo } from '../release/ledger';
import { withSession } from '../session/session';

export interface Connected {
  project: Project;
  target: Target;
  /** The target's description. */
  label: string;
  /** Reads the kept releases, newest first. If there are none, `destroyed` is the deploy that ran until a destroy. */
  releases(): Promise<{ kept: Pick<ReleaseInfo, 'number' | 'restores'>[]; destroyed?: number }>;
}

/** Connects to a stack's first target, for a library that keeps records of its own there. It takes no lock. */
export function withTarget<Result>(
  options: StackOptions,
  use: (connected: Connected) => Promise<Result>,
): Promise<Result> {
  return withSession({ ...options, onEvent: undefined }, undefined, ({ project, places }) => {
    const [place] = places.all;
    if (!place) throw new PctlError('invalid', `Stack "${project.name}" has no service on a provider with records`);
    const { target, label, ledger } = place;
    const releases: Connected['releases'] = async () => {
      await ledger.read();
      const kept = ledger.value.releases.map(({ number, restores }) => ({ number, restores })).reverse();
      return { kept, destroyed: ledger.value.destroyed };
    };
    return use({ project, target, label, releases });
  });
}
