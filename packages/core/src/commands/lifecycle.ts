import { PctlError } from '../base/errors';
import { checkLosses } from '../checks/data';
import { lockOwned, refuse } from '../checks/ownership';
import type { StackOptions } from '../load/options';
import { runs } from '../plan/drift';
import type { Standing } from '../plan/goal';
import { type Move, planMoves } from '../plan/planner';
import { isChange } from '../plan/steps';
import { deployed } from '../session/deployed';
import { type Session, withSession } from '../session/session';
import { obstaclesTo, restore, storedOf } from '../session/stored-revisions';
import { hostsOf } from '../stack/model';
import { Convergence } from '../transaction/convergence';
import { takeDown } from '../transaction/take-down';

export interface LifecycleOptions extends StackOptions {
  /** Default: all. */
  services?: string[];
  timeoutMs?: number;
}

/** Takes the locks, and gives the services that a command is for. One whose profile is not active must be named. */
async function lockChosen(session: Session, command: string, services: string[] = []): Promise<Standing[]> {
  await session.survey();
  deployed(session, services);
  await lockOwned(session, command);
  return deployed(session, services).filter(({ name }) => {
    if (services.length > 0 || !session.project.source.inactive?.includes(name)) return true;
    session.emit({ type: 'note', message: `"${name}" is left alone: its profile is not active` });
    return false;
  });
}

/** Repairing a service that runs may replace it, and so put edited files in place of a rollback's. That is for a deploy. */
function asItRuns(standing: Standing): Standing {
  const { observed } = standing;
  const isUp = observed?.instances.every(({ state }) => state === 'running');
  return observed && isUp ? { ...standing, observed: { ...observed, drift: [], silent: [] } } : standing;
}

/** Only `status` and the plan's wording rest on this record, so a target that cannot write it fails nothing. */
async function markStopped(session: Session, change: (stopped: string[]) => string[]): Promise<void> {
  await Promise.allSettled(
    session.places.all.map(async ({ ledger }) => {
      const before = ledger.value.stopped ?? [];
      const stopped = [...new Set(change(before))];
      if (ledger.live && stopped.length !== before.length) await ledger.write({ ...ledger.value, stopped });
    }),
  );
}

/** Starts or restarts services of the live release, after starting what they depend on. */
export async function bringUp(
  session: Session,
  command: 'start' | 'restart',
  { services, timeoutMs }: Pick<LifecycleOptions, 'services' | 'timeoutMs'>,
): Promise<void> {
  const chosen = new Set((await lockChosen(session, command, services)).map(({ name }) => name));
  if (session.unverified.size > 0)
    throw new PctlError('refused', 'A deploy did not finish; run "pctl deploy" or "pctl rollback" first');
  const standings = session.standings.map(asItRuns);
  const revisions = new Map(
    standings.flatMap(({ name, recorded }) => (recorded ? [[name, { ...recorded }] as const] : [])),
  );
  const needed = new Set(chosen);
  for (const name of needed) for (const need of revisions.get(name)?.service.dependsOn ?? []) needed.add(need.service);

  const ahead = standings.find(
    ({ name, recorded, observed }) =>
      needed.has(name) && recorded && observed?.instances.some(({ revision }) => revision !== recorded.id),
  );
  if (ahead) throw new PctlError('refused', `"${ahead.name}" is not on the live release; run "pctl deploy" first`);

  const goals = standings.flatMap(({ name, place, recorded }) =>
    recorded && needed.has(name) ? { ...recorded, place } : [],
  );
  const moves = planMoves({ goals, standings, replay: true, keep: () => 'not named' }).map((move): Move => {
    const { goal, name, standing } = move;
    if (command !== 'restart' || !goal || goal.service.job || standing?.recorded?.finished) return move;
    const follows = [
      ...hostsOf(goal.service),
      ...goal.service.dependsOn.flatMap((need) => (need.restart ? need.service : [])),
    ];
    if (runs(standing) && follows.some((other) => chosen.has(other))) chosen.add(name);
    return chosen.has(name) ? { ...move, action: 'restart' } : move;
  });
  const stored = storedOf(session, moves, revisions);
  refuse([...(await checkLosses(session, stored)), ...(await obstaclesTo(session, stored))]);
  await restore(session, stored);
  const rising = moves.filter(isChange).map(({ name }) => name);
  await markStopped(session, (stopped) => stopped.filter((name) => !rising.includes(name)));
  await new Convergence(session, { moves, revisions, findings: new Map(), outcome: 'started', timeoutMs }).run();
}

/** Starts stopped services of the live release, after what they depend on, and waits until they are ready. */
export function start(options: LifecycleOptions = {}): Promise<void> {
  return withSession(options, undefined, (session) => bringUp(session, 'start', options));
}

/** Restarts services as the live release has them, and waits until they are ready. Jobs do not run. */
export function restart(options: LifecycleOptions = {}): Promise<void> {
  return withSession(options, undefined, (session) => bringUp(session, 'restart', options));
}

/** Stops services and keeps them, until `start` or the next deploy. */
export function stop(options: LifecycleOptions = {}): Promise<void> {
  return withSession(options, undefined, async (session) => {
    const chosen = await lockChosen(session, 'stop', options.services);
    await markStopped(session, (stopped) => [...stopped, ...chosen.map(({ name }) => name)]);
    await takeDown(session, chosen, 'stopped', async (target, name, work) => {
      if (!target.stop) throw new PctlError('invalid', `The provider of "${name}" cannot stop a service`);
      await target.stop(name, work);
    });
  });
}
