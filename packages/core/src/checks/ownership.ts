import { PctlError, type Problem, problemsError } from '../base/errors';
import { compareOrigins } from '../release/origin';
import type { Session } from '../session/session';

/** Whether the stack of this name on the targets is some other project's, or another environment's. */
export async function checkOwnership(session: Session): Promise<Problem[]> {
  const { name, source, options } = session.project;
  const refusals: Problem[] = [];
  for (const { label, ledger } of session.places.all) {
    const { origin, environment } = ledger.value;
    if (ledger.live?.revisions.length && environment !== options.environment && options.environment) {
      const whose = environment ? `environment "${environment}"` : 'the deployment without --env';
      refusals.push({
        message: `Stack "${name}" on ${label} belongs to ${whose}; give "${options.environment}" a name or a target of its own`,
      });
    } else if (ledger.live?.revisions.length && environment && !options.environment && !source.fileless) {
      refusals.push({
        message: `Stack "${name}" on ${label} belongs to environment "${environment}"; pass --env ${environment}, or --name with another name`,
      });
    }
    if (!origin || !source.nameFromFolder) continue;
    const verdict = compareOrigins(origin, (await session.provenance()).origin);
    const message = `The name "${name}" comes from this folder, and ${label} has a stack of that name from`;
    const advice = `Pass --name with another name, or --name ${name} if it is the same project`;
    if (verdict === 'different') refusals.push({ message: `${message} another project (${origin.folder}). ${advice}` });
    if (verdict === 'unknown')
      refusals.push({ message: `${message} ${origin.folder}, and git cannot tell whether that is this. ${advice}` });
  }
  return refusals;
}

export function refuse(refusals: Problem[]): void {
  if (refusals.length > 0) throw problemsError('Refused, and nothing was changed:', refusals, 'refused');
}

/** The user was asked, and said no. */
export function cancelled(): PctlError {
  return new PctlError('refused', 'Cancelled, and nothing was changed');
}

/** Takes the locks for a command that changes what runs. */
export async function lockOwned(session: Session, command: string): Promise<void> {
  await session.lock(command);
  refuse(await checkOwnership(session));
}

export function checkOverride(session: Session): Problem[] {
  const { source, placed, options } = session.project;
  const remote = placed
    .map(({ destination }) => session.places.get(destination.key))
    .find(({ target }) => !target.local);
  if (!source.foundOverride || !remote) return [];
  const message = `${source.foundOverride} was found, not named, and such a file usually holds development settings. Name the files for ${remote.label} with -c, once for each${options.environment ? `, or under x-pctl.environments.${options.environment}.files` : ''}`;
  return [{ message }];
}
