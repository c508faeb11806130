import { sortByNeeds } from '../stack/graph';
import { hostsOf } from '../stack/model';
import { type Explain, fileChanges, imageChanges, settingChanges } from './changes';
import { driftOf, isUnsteady, lostPorts, UNSTEADY } from './drift';
import { type Goal, revisionId, type Standing } from './goal';
import type { Action } from './steps';

export interface PlanInput {
  goals: Goal[];
  standings: Standing[];
  /** Why a service that has no goal is left as it is. Undefined removes it. */
  keep?(standing: Standing): string | undefined;
  /** Replaced even if unchanged. */
  force?: ReadonlySet<string>;
  /** A run that did not finish may have touched these, so they are looked at again whatever they seem to be. */
  unverified?: ReadonlySet<string>;
  /** The goals come from a release, so no job runs. */
  replay?: boolean;
  explain?: Explain;
  /** Names a place for people. */
  labelOf?(place: string): string;
}

export interface Move {
  name: string;
  place: string;
  action: Action;
  reasons: string[];
  goal?: Goal;
  standing?: Standing;
  conditional?: boolean;
  force?: boolean;
  /** A job that must not run: only what it left behind is cleared. */
  skipRun?: boolean;
  /** The instances seem right, and are only checked. */
  verifyOnly?: boolean;
}

type Decision = Omit<Move, 'name' | 'place' | 'goal' | 'standing'>;

function unfinishedRun({ observed }: Standing, id: string): string[] {
  const isOpen = observed?.instances.some(({ revision, state }) => revision === id && state !== 'completed');
  return isOpen ? ['it has not run to its end'] : [];
}

/** For a service that runs once. Its instance may be long gone: the release says that it has run. */
function decideDone({ observed }: Standing, id: string, reasons: string[]): Decision {
  const isStale = observed?.instances.some(({ revision, state }) => revision !== id || state !== 'completed');
  if (reasons.length > 0) return { action: 'update', reasons, skipRun: true };
  return isStale
    ? { action: 'repair', reasons: ['an unfinished run is cleared'], skipRun: true }
    : { action: 'none', reasons };
}

function decideUnrecorded(goal: Goal, standing: Standing): Decision {
  const instances = standing.observed?.instances ?? [];
  if (instances.length === 0) return { action: 'create', reasons: ['new service'] };
  const id = goal.image && revisionId(goal, goal.image);
  if (!id || instances.some(({ revision }) => revision !== id))
    return { action: 'replace', reasons: ['differs from what runs'] };
  const drift = goal.service.job ? unfinishedRun(standing, id) : driftOf(standing, goal.service, id);
  return { action: drift.length > 0 ? 'repair' : 'none', reasons: drift };
}

function decide(goal: Goal, standing: Standing, { replay, explain }: PlanInput): Decision {
  const { recorded, observed } = standing;
  if (!recorded)
    return replay && goal.service.job
      ? { action: 'update', reasons: ['new service'], skipRun: true }
      : decideUnrecorded(goal, standing);

  const id = revisionId(goal, goal.image ?? recorded.image);
  const settings = [...settingChanges(recorded.service, goal.service), ...fileChanges(recorded, goal, explain)];
  const reasons = [...new Set([...imageChanges(recorded, goal, explain), ...settings])];
  const addsRuns = goal.service.job && goal.service.replicas.max > recorded.service.replicas.max;
  if (id !== recorded.id || addsRuns) {
    const action = observed?.instances.length || goal.service.job ? 'replace' : 'create';
    return {
      action,
      reasons: reasons.length > 0 ? reasons : ['settings changed'],
      skipRun: replay && goal.service.job,
    };
  }

  const runsOnce =
    recorded.service.job || (recorded.finished && recorded.service.replicas.max === goal.service.replicas.max);
  const drift = runsOnce ? [] : driftOf(standing, recorded.service, id);
  if (!goal.image) {
    const isNewImage = goal.buildDigest !== recorded.buildDigest || goal.service.image !== recorded.service.image;
    if (isNewImage)
      return { action: 'replace', reasons: [...reasons, ...drift], conditional: settings.length + drift.length === 0 };
    if (settings.length + drift.length === 0)
      return { action: 'refresh', reasons: ['looks for a newer image'], conditional: true };
  }
  const unfinished = goal.service.job && !replay ? unfinishedRun(standing, id) : [];
  if (unfinished.length > 0)
    return { action: settings.length > 0 ? 'update' : 'repair', reasons: [...settings, ...unfinished] };
  if (runsOnce) return decideDone(standing, id, settings);
  // An instance that runs and has closed its port will not open it again by itself.
  const force = lostPorts(standing).length > 0 || undefined;
  if (settings.length > 0) return { action: 'update', reasons: [...settings, ...drift], force };
  if (drift.length > 0) return { action: 'repair', reasons: drift, force };
  if (isUnsteady(standing) && !replay) return { action: 'repair', reasons: [UNSTEADY], verifyOnly: true };
  return { action: 'none', reasons: [] };
}

function moveOf(goal: Goal, standing: Standing | undefined, input: PlanInput): Move {
  const { place, service } = goal;
  const { name } = service;
  const move: Move = { name, place, goal, standing, ...decide(goal, standing ?? { place, name }, input) };
  if (input.force?.has(name) && move.action !== 'create') {
    const reasons = move.action === 'refresh' ? [] : move.reasons;
    return {
      ...move,
      action: 'replace',
      reasons: ['forced', ...reasons],
      force: true,
      conditional: false,
      skipRun: false,
    };
  }
  const runsOnce = service.job || standing?.recorded?.finished;
  if (input.unverified?.has(name) && move.action === 'none' && !runsOnce) {
    return { ...move, action: 'repair', reasons: ['a deploy did not finish'], verifyOnly: true };
  }
  return move;
}

/** Passes a replacement on to the services that share its namespaces, or that asked to restart with it. */
function follow(move: Move, moves: ReadonlyMap<string, Move>): Move {
  const { goal, standing } = move;
  const runs = standing?.observed?.instances.some(({ state }) => state === 'running');
  const isIdle = ['none', 'keep', 'refresh', 'update'].includes(move.action) || move.verifyOnly;
  if (!goal || !runs || !isIdle || move.skipRun) return move;
  const renewed = (name: string): Move | undefined => {
    const other = moves.get(name);
    return other && !other.skipRun && ['create', 'replace', 'repair', 'restart'].includes(other.action)
      ? other
      : undefined;
  };
  const own = move.action === 'update' ? move.reasons : [];
  const because = (other: Move, action: Action, reason: string): Move => ({
    ...move,
    action,
    reasons: [...own, reason],
    conditional: other.conditional && own.length === 0,
    verifyOnly: other.verifyOnly,
  });
  for (const host of hostsOf(goal.service).flatMap((name) => renewed(name) ?? [])) {
    return because(host, 'replace', `shares a namespace or volumes with ${host.name}`);
  }
  for (const other of goal.service.dependsOn.flatMap((need) => (need.restart && renewed(need.service)) || [])) {
    if (!other.verifyOnly) return because(other, 'restart', `restarts with ${other.name}`);
  }
  return move;
}

/** Decides what to do with each service, and why. Pure. The moves are in dependency order, with removals last. */
export function planMoves(input: PlanInput): Move[] {
  const keyOf = (place: string, name: string): string => `${name} ${place}`;
  const unclaimed = new Map(input.standings.map((standing) => [keyOf(standing.place, standing.name), standing]));
  const moves = new Map<string, Move>();
  for (const goal of input.goals) {
    const key = keyOf(goal.place, goal.service.name);
    moves.set(goal.service.name, moveOf(goal, unclaimed.get(key), input));
    unclaimed.delete(key);
  }

  const { labelOf = () => 'another target' } = input;
  const rest: Move[] = [];
  for (const standing of unclaimed.values()) {
    const { name, place, recorded } = standing;
    const successor = moves.get(name)?.action === 'keep' ? undefined : moves.get(name);
    const why = successor ? undefined : input.keep?.(standing);
    if (why === undefined) {
      if (successor?.action === 'create')
        successor.reasons = [`moves from ${labelOf(place)} to ${labelOf(successor.place)}`];
      rest.push({
        name,
        place,
        standing,
        action: 'remove',
        reasons: [successor ? `moves to ${labelOf(successor.place)}` : 'no longer in config'],
      });
      continue;
    }
    const kept: Move = {
      name,
      place,
      standing,
      action: 'keep',
      reasons: [why],
      goal: recorded && { ...recorded, place },
    };
    if (moves.has(name)) rest.push(kept);
    else moves.set(name, kept);
  }

  const needs = [...moves].map(
    ([name, { goal }]) => [name, goal?.service.dependsOn.map((need) => need.service) ?? []] as const,
  );
  const ordered = sortByNeeds(new Map(needs)).order.map((name) => {
    const move = follow(moves.get(name) as Move, moves);
    moves.set(name, move);
    return move;
  });
  return [...ordered, ...rest];
}
