import { PctlError } from '../base/errors';
import { assess } from '../checks/assess';
import { checkLosses } from '../checks/data';
import { cancelled, checkOverride, checkOwnership, refuse } from '../checks/ownership';
import { checkVariables } from '../checks/variables';
import type { Revision } from '../contract/revision';
import { runs } from '../plan/drift';
import type { Goal } from '../plan/goal';
import { type Move, planMoves } from '../plan/planner';
import { checkNames, Intent } from '../session/desired-stack';
import { findRevision, type ReleaseName } from '../session/releases';
import { type Session, withSession } from '../session/session';
import { obstaclesTo, restore, type Stored } from '../session/stored-revisions';
import { Convergence } from '../transaction/convergence';
import { prepare } from '../transaction/prepare';
import type { ExecOptions } from './attach';
import { bringUp } from './lifecycle';

export interface RunOptions extends ExecOptions {
  /** Runs the service as a kept release has it, or as the last deploy that failed had it. Default: the live release. */
  release?: ReleaseName;
  /** Asked before a service that no release has is made from the files here, and run on `target`. False cancels. */
  confirmUndeployed?(target: string): boolean | Promise<boolean>;
}

/** Prepares a service that no release has, such as a tool behind a profile, and deploys nothing. */
async function prepareAlone(session: Session, { service: name, confirmUndeployed }: RunOptions): Promise<Stored> {
  if (session.project.fault) throw session.project.fault;
  if (!session.project.placed.some(({ service }) => service.name === name))
    throw new PctlError('invalid', `A plugin deploys "${name}", so it cannot be run`);
  refuse([...checkOverride(session), ...checkVariables(session)]);
  const intent = await Intent.read(session, { services: [name] });
  const place = intent.placeOf(name);
  const message = `"${name}" is in no release, so it is made from the files here and run on ${place.label}, with the stack's data`;
  session.emit({ type: 'note', message });
  if ((await confirmUndeployed?.(place.label)) === false) throw cancelled();
  const movesOf = async (): Promise<Move[]> => (await intent.plan()).filter((move) => move.name === name && move.goal);
  await intent.findImages();
  await prepare(session, intent, await movesOf());
  const { moves, findings } = await assess(session, await movesOf(), { wanted: intent.inputs, allowEmptyVolume: true });
  const goal = moves[0]?.goal as Required<Goal>;
  return { place, revision: intent.revisionOf(goal, goal.image, findings.get(name)?.data ?? []) };
}

async function chooseRevision(session: Session, options: RunOptions): Promise<Stored> {
  const { service, release } = options;
  const { standings, project, live } = session;
  if (release === undefined)
    checkNames([service], [...Object.keys(project.stack.services), ...standings.map(({ name }) => name)]);
  const isLive = standings.some(({ name, recorded }) => name === service && recorded);
  const name = release ?? (isLive ? live?.number : undefined);
  if (name === undefined) return prepareAlone(session, options);
  const stored = findRevision(session, name, service);
  refuse(await obstaclesTo(session, [stored]));
  await restore(session, [stored]);
  return stored;
}

/** Starts what the service needs and is stopped. What was never deployed stays so: only a deploy makes a release. */
async function startDependencies(session: Session, { service }: Revision): Promise<void> {
  const stopped: string[] = [];
  for (const { service: name } of service.dependsOn) {
    const standing = session.standings.find((each) => each.name === name);
    const { recorded } = standing ?? {};
    if (runs(standing) || recorded?.service.job || recorded?.finished || recorded?.service.replicas.max === 0) continue;
    if (recorded) stopped.push(name);
    else
      session.warn(`"${name}", which "${service.name}" depends on, is not deployed; "pctl deploy ${name}" starts it`);
  }
  if (stopped.length === 0) return;
  await bringUp(session, 'start', { services: stopped });
  await session.unlock();
}

/**
 * Runs a command in a fresh instance of a service as the live release has it, and returns its exit status.
 * The instance has the service's volumes and networks, takes no traffic, and is removed afterwards.
 */
export function run(options: RunOptions): Promise<number> {
  const { service: name, command, stdin, stdout, stderr, terminal } = options;
  return withSession({ ...options, services: [name] }, undefined, async (session) => {
    await session.survey();
    refuse(await checkOwnership(session));
    const { place, revision } = await chooseRevision(session, options);
    const { target, provider } = place;
    if (!target.attach?.run)
      throw new PctlError('invalid', `The ${provider.name} provider cannot run a one-off command; use exec`);
    refuse(await checkLosses(session, [{ place, revision }]));
    const moves = planMoves({ goals: [], standings: session.standings, keep: () => 'not deployed by this command' });
    const standing = session.standings.find((each) => each.name === name && each.place === place.key);
    const move: Move = { name, place: place.key, action: 'keep', reasons: [], standing };
    await startDependencies(session, revision);
    const recorded = options.release !== undefined;
    const course = { moves, revisions: new Map(), findings: new Map(), outcome: 'started' as const, recorded };
    const context = new Convergence(session, course).contextOf(move, revision);
    return target.attach.run(revision, { command, stdin, stdout, stderr, terminal, signal: session.signal }, context);
  });
}
