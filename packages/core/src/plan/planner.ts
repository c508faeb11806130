import type { Diagnostic } from '../base/diagnostics';
import { groupBy } from '../base/json';
import { sortByNeeds } from '../stack/graph';
import { hostsOf, type Service } from '../stack/model';
import { type DecideOptions, type Decision, decide } from './decide';
import { hasRunningInstance } from './drift';
import type { Goal, Standing } from './goal';
import { reasons } from './reasons';
import type { Action } from './steps';
import { runsOnce } from './workload';

export interface PlanInput extends DecideOptions {
  goals: Goal[];
  standings: Standing[];
  /** Why a service that has no goal is left as it is. Undefined removes it. */
  keep?(standing: Standing): Diagnostic | undefined;
  /** Why the others are removed. Default: they have left the file. */
  removal?: Diagnostic;
  /** Replaced even if unchanged. */
  force?: ReadonlySet<string>;
  /** A run that did not finish may have touched these, so they are looked at again whatever they seem to be. */
  unverified?: ReadonlySet<string>;
  /** Names a place for people. */
  labelOf?(place: string): string;
}

interface Draft extends Decision {
  name: string;
  place: string;
  goal?: Goal;
  standing?: Standing;
}

/** What is to be done with one service on one target. */
export interface Move extends Draft {
  /** The `causes` in English. */
  reasons: string[];
}

function moveOf(goal: Goal, standing: Standing | undefined, input: PlanInput): Draft {
  const { place, service } = goal;
  const { name } = service;
  const move: Draft = { name, place, goal, standing, ...decide(goal, standing ?? { place, name }, input) };
  if (input.force?.has(name) && move.action !== 'create') {
    const causes = [reasons.forced(), ...(move.action === 'refresh' ? [] : move.causes)];
    return { ...move, action: 'replace', causes, force: true, conditional: false, skipRun: false };
  }
  const isDone = runsOnce({ service, finished: standing?.recorded?.finished });
  if (input.unverified?.has(name) && move.action === 'none' && !isDone) {
    return { ...move, action: 'repair', causes: [reasons.unfinishedDeploy()], verifyOnly: true };
  }
  return move;
}

/** Passes a replacement on to the services that share its namespaces, or that asked to restart with it. */
function follow(move: Draft, moves: ReadonlyMap<string, Draft>): Draft {
  const { goal, standing } = move;
  const isIdle = ['none', 'keep', 'refresh', 'update'].includes(move.action) || move.verifyOnly;
  if (!goal || !hasRunningInstance(standing) || !isIdle || move.skipRun) return move;

  const renewedAmong = (names: string[]): Draft[] =>
    names
      .flatMap((name) => moves.get(name) ?? [])
      .filter(({ action, skipRun }) => !skipRun && ['create', 'replace', 'repair', 'restart'].includes(action));
  const own = move.action === 'update' ? move.causes : [];
  const after = (leader: Draft, action: Action, cause: Diagnostic): Draft => ({
    ...move,
    action,
    causes: [...own, cause],
    conditional: leader.conditional && own.length === 0,
    verifyOnly: leader.verifyOnly,
  });

  const [host] = renewedAmong(hostsOf(goal.service));
  if (host) return after(host, 'replace', reasons.sharesWith({ service: host.name }));
  const watched = goal.service.dependsOn.filter((need) => need.restart).map((need) => need.service);
  const leader = renewedAmong(watched).find(({ verifyOnly }) => !verifyOnly);
  return leader ? after(leader, 'restart', reasons.restartsWith({ service: leader.name })) : move;
}

/** For a service that a target has, and that has no goal there. `successor` is its move on another target. */
function keepOrRemove(standing: Standing, successor: Draft | undefined, input: PlanInput): Draft {
  const { name, place, recorded } = standing;
  const { labelOf = () => 'another target', removal } = input;
  if (successor) {
    const to = labelOf(successor.place);
    if (successor.action === 'create') successor.causes = [reasons.arrives({ from: labelOf(place), to })];
    return { name, place, standing, action: 'remove', causes: [removal ?? reasons.leaves({ to })] };
  }
  const why = input.keep?.(standing);
  if (!why) return { name, place, standing, action: 'remove', causes: [removal ?? reasons.notInFile()] };
  return { name, place, standing, action: 'keep', causes: [why], goal: recorded && { ...recorded, place } };
}

/** Decides what to do with each service, and why. Pure. The moves are in dependency order, with removals last. */
export function planMoves(input: PlanInput): Move[] {
  const keyOf = (place: string, name: string): string => `${name} ${place}`;
  const unclaimed = new Map(input.standings.map((standing) => [keyOf(standing.place, standing.name), standing]));
  const moves = new Map<string, Draft>();
  for (const goal of input.goals) {
    const key = keyOf(goal.place, goal.service.name);
    moves.set(goal.service.name, moveOf(goal, unclaimed.get(key), input));
    unclaimed.delete(key);
  }

  const last: Draft[] = [];
  for (const standing of unclaimed.values()) {
    const namesake = moves.get(standing.name);
    const move = keepOrRemove(standing, namesake?.action === 'keep' ? undefined : namesake, input);
    if (move.action === 'remove' || namesake) last.push(move);
    else moves.set(move.name, move);
  }

  const needsOf = ({ goal }: Draft): string[] => goal?.service.dependsOn.map((need) => need.service) ?? [];
  const { order } = sortByNeeds(new Map([...moves].map(([name, move]) => [name, needsOf(move)])));
  for (const name of order) moves.set(name, follow(moves.get(name) as Draft, moves));
  const ordered = [...order.map((name) => moves.get(name) as Draft), ...last];
  return ordered.map((move) => ({ ...move, reasons: move.causes.map(({ message }) => message) }));
}

/** By place: the services that the stack will have there. */
export function servicesByPlace(moves: Move[]): Map<string, Service[]> {
  const goals = moves.flatMap(({ goal }) => goal ?? []);
  const groups = groupBy(goals, ({ place }) => place);
  return new Map([...groups].map(([place, group]) => [place, group.map(({ service }) => service)]));
}
