import type { Revision } from '../contract/revision';
import { PctlError } from '../errors';
import type { Goal } from '../plan/goal';
import { type Move, planMoves } from '../plan/planner';
import { assess } from '../run/assess';
import { Convergence } from '../run/converge';
import { checkOverride, checkOwnership, refuse } from '../run/guards';
import { checkNames, Intent } from '../run/intent';
import { checkVariables } from '../run/lost-variables';
import { prepare } from '../run/prepare';
import { type Session, withSession } from '../run/session';
import type { ExecOptions } from './attach';
import { bringUp, runs } from './lifecycle';

/** Prepares a service that no release has, such as a tool behind a profile, and deploys nothing. */
async function prepareAlone(session: Session, name: string): Promise<{ move: Move; revision: Revision }> {
  if (session.project.fault) throw session.project.fault;
  if (!session.project.placed.some(({ service }) => service.name === name))
    throw new PctlError('invalid', `A plugin deploys "${name}", so it cannot be run`);
  refuse([...checkOverride(session), ...checkVariables(session)]);
  const intent = await Intent.read(session, { services: [name] });
  const movesOf = async (): Promise<Move[]> => (await intent.plan()).filter((move) => move.name === name && move.goal);
  await intent.findImages();
  await prepare(session, intent, await movesOf());
  const { moves, findings } = await assess(session, await movesOf(), { wanted: intent.inputs, allowEmptyVolume: true });
  const move = moves[0] as Move;
  const goal = move.goal as Required<Goal>;
  return { move, revision: intent.revisionOf(goal, goal.image, findings.get(name)?.data ?? []) };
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
export function run(options: ExecOptions): Promise<number> {
  const { service: name, command, stdin, stdout, stderr, terminal } = options;
  return withSession({ ...options, services: [name] }, undefined, async (session) => {
    await session.survey();
    const { standings, project } = session;
    checkNames([name], [...Object.keys(project.stack.services), ...standings.map((standing) => standing.name)]);
    refuse(await checkOwnership(session));
    const moves = planMoves({ goals: [], standings, keep: () => 'not deployed by this command' });
    const live = moves.find((move) => move.name === name && move.goal);
    const { move, revision } = live?.standing?.recorded
      ? { move: live, revision: live.standing.recorded }
      : await prepareAlone(session, name);

    const { target, provider } = session.places.get(move.place);
    if (!target.run)
      throw new PctlError('invalid', `The ${provider.name} provider cannot run a one-off command; use exec`);
    await startDependencies(session, revision);
    const course = { moves, revisions: new Map(), findings: new Map(), outcome: 'started' as const };
    const context = new Convergence(session, course).contextOf(move, revision);
    return target.run(revision, { command, stdin, stdout, stderr, terminal, signal: session.signal }, context);
  });
}
