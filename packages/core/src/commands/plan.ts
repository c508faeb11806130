import { type Assessment, assess, planOf } from '../checks/assess';
import { checkUnsentEdits } from '../checks/mounts';
import { checkNew, describeNew, newStores, type Store } from '../checks/new-target';
import { checkOverride, checkOwnership } from '../checks/ownership';
import { checkPublicPorts, checkSize } from '../checks/settings';
import { checkVariables } from '../checks/variables';
import type { OnConflict } from '../contract/revision';
import type { StackOptions } from '../load/options';
import type { Move } from '../plan/planner';
import { isChange, type Plan } from '../plan/steps';
import { Intent, type Selection } from '../session/desired-stack';
import { type Session, withSession } from '../session/session';

export interface PlanOptions extends StackOptions, Selection {
  /** Allows a change that puts an empty volume where a service now has data. The old volume stays. */
  allowEmptyVolume?: boolean;
  /** Allows a variable that had a value, or a new credential, to be unset or empty. */
  allowUnset?: boolean;
  /** Whose version counts of a mounted file that both you and a container have changed. Default: the deploy is refused. */
  onConflict?: OnConflict;
  /** Says that a stack with data is meant to be new on a target other than this machine. Needed when `CI` is set. */
  allowNew?: boolean;
  /** Lets a data store's port that names no address be public. */
  allowPublicData?: boolean;
}

export interface Review extends Assessment {
  /** The stores that start empty on a target that has no record of the stack. */
  newStores: Store[];
}

/** Puts moves before the providers and every guard. */
export async function review(session: Session, intent: Intent, moves: Move[], options: PlanOptions): Promise<Review> {
  const assessment = await assess(session, moves, {
    wanted: intent.inputs,
    allowEmptyVolume: options.allowEmptyVolume,
    onConflict: options.onConflict,
  });
  const mayChange = moves.some((move) => isChange(move) || move.action === 'refresh');
  const general = [
    ...checkOverride(session),
    ...(await checkUnsentEdits(intent, options)),
    ...(mayChange ? await checkOwnership(session) : []),
    ...(moves.some(isChange) && !options.allowUnset ? checkVariables(session) : []),
    ...(options.allowPublicData ? [] : checkPublicPorts(session, moves)),
    ...checkSize(session, moves),
  ];
  const stores = await newStores(session, assessment);
  if (!options.allowNew && !options.allowEmptyVolume) general.push(...checkNew(session, stores));
  return { ...assessment, newStores: stores, refusals: [...general, ...assessment.refusals] };
}

/** Says what `deploy` would do and why. It takes no lock, builds nothing and changes nothing. */
export function plan(options: PlanOptions = {}): Promise<Plan> {
  return withSession(options, 'plan', async (session) => {
    const intent = await Intent.read(session, options);
    await session.survey();
    await intent.findImages();
    const reviewed = await review(session, intent, await intent.plan(), options);
    for (const message of describeNew(session.project.name, reviewed.newStores))
      session.emit({ type: 'note', message });
    return planOf(session, reviewed);
  });
}
