import { DB, faultyIn, isSame, JOB, namesIn, needsOf, type Stack } from './stack';
import type { Deploy, Interruption, Lifecycle, Prune, Rollback, Step } from './steps';
import { isUnfinished, liveIn, type Release, servingIn, touchedBy, versionsOf, type World } from './world';

const KEPT_RELEASES = 5;

/** One way in which a step may end. */
export interface Outcome {
  /** For the report of a failure. */
  title: string;
  world: World;
  /** The exit status. Null: it was killed. */
  exit: number | null;
  /** The services whose containers must be the same ones, and not have been restarted. */
  undisturbed?: string[];
  /** The services whose containers must all have been started anew. */
  restarted?: string[];
  /** `history` must begin with the attempt. */
  isListedAsFailed?: boolean;
}

/** A deploy or a rollback. */
interface Run {
  stack: Stack;
  restores?: number;
  noRollback?: boolean;
  interruption?: Interruption;
}

const untouched = (title: string, world: World, exit: number | null): Outcome => ({
  title,
  world,
  exit,
  undisturbed: servingIn(world),
});

function committed(world: World, { stack, restores }: Run): World[] {
  const live = liveIn(world);
  const repaired = { ...world, down: {}, unsure: {}, untidy: false };
  const release = { number: (world.releases[0]?.number ?? 0) + 1, restores, stack };
  const released = { ...repaired, releases: [release, ...world.releases].slice(0, KEPT_RELEASES) };
  if (namesIn(live, stack).some((name) => !isSame(name, live, stack))) return [released];
  // A repair makes no release. Removing what an unfinished run has added does, if it got that far.
  return Object.keys(world.unsure).some((name) => !live[name]) ? [repaired, released] : [repaired];
}

function halfDone(world: World, stack: Stack): World {
  const touched = touchedBy(world, stack);
  const versions = (name: string) => [...versionsOf(world, name), stack[name], liveIn(world)[name]].filter(Boolean);
  return {
    ...world,
    down: {},
    unsure: Object.fromEntries(touched.map((name) => [name, versions(name)])),
    untidy: true,
  };
}

/** Whether the job runs: each answer that is allowed. */
function jobRuns(world: World, { stack, restores, interruption }: Run, commits: boolean): boolean[] {
  const job = stack[JOB];
  const faulty = faultyIn(stack);
  if (!job || restores || job.version === liveIn(world)[JOB]?.version || faulty === JOB || faulty === DB)
    return [false];
  const ranInUnfinished = world.unsure[JOB] && world.data?.migrations.includes(job.version);
  const isReached = commits || (!interruption && needsOf(stack, faulty).includes(JOB));
  return isReached && !ranInUnfinished ? [true] : [false, true];
}

/** All or nothing. Only a run that is killed, or that loses the server, may leave a mixture unasked. */
function runOutcomes(world: World, run: Run): Outcome[] {
  const { stack, noRollback, interruption } = run;
  const by = interruption?.by;
  const fails = faultyIn(stack) !== undefined;
  const isOutage = by === 'reboot' || by === 'engine restart';
  const touched = touchedBy(world, stack);
  const undisturbed = isOutage ? [] : servingIn(world).filter((name) => !touched.includes(name));
  const reverted = { ...world, down: {}, unsure: {}, untidy: false };
  const outcomes: Outcome[] = [];

  function allow(title: string, end: World, exit: number | null) {
    const untidy = end.untidy || exit === null || isOutage;
    for (const runs of jobRuns(world, run, title === 'committed')) {
      const { counter = 0, migrations = [] } = world.data ?? {};
      const data = { counter, migrations: runs ? [...migrations, stack[JOB].version] : migrations };
      outcomes.push({ title, world: { ...end, data, untidy }, exit, undisturbed, isListedAsFailed: fails && !by });
    }
  }

  for (const end of fails ? [] : committed(world, run)) allow('committed', end, 0);
  if (noRollback && fails) allow('left as it is', halfDone(world, stack), 1);
  else if (fails || (by && by !== 'kill -9')) allow('reverted', reverted, 1);
  if (!by) return outcomes;

  const exit = by === 'kill -9' ? null : 1;
  const before = { ...world, untidy: world.untidy || by !== 'Ctrl-C' };
  outcomes.push({ title: 'not begun', world: before, exit, undisturbed: isOutage ? [] : servingIn(world) });
  if (by === 'kill -9' || by === 'reboot') {
    allow('half done', halfDone(world, stack), exit);
    for (const end of fails ? [reverted] : committed(world, run)) allow(fails ? 'reverted' : 'committed', end, exit);
  }
  return outcomes;
}

function refused(world: World, interruption?: Interruption): Outcome[] {
  const refusal = untouched('refused', world, 1);
  if (!interruption || interruption.by === 'Ctrl-C') return [refusal];
  return interruption.by === 'kill -9' ? [refusal, { ...refusal, exit: null }] : [{ ...refusal, undisturbed: [] }];
}

function deploy(before: World, { file, consent, noRollback, interruption }: Deploy): Outcome[] {
  const world = { ...before, file };
  if (world.data || consent) return runOutcomes(world, { stack: file, noRollback, interruption });
  // What a killed run has left half done may go back all the same, but for the database, which has nothing to start on.
  const { unsure } = halfDone({ ...world, down: {} }, liveIn(world));
  const ends = [{ ...world, unsure }, ...(isUnfinished(world) && !unsure[DB] ? [{ ...world, unsure: {} }] : [])];
  return ends.flatMap((end) => refused(world, interruption).map((outcome) => ({ ...outcome, world: end })));
}

function releaseFor(world: World, back?: number): Release | undefined {
  const [live] = world.releases;
  if (back) return world.releases.find(({ number }) => number === live.number - back);
  if (isUnfinished(world)) return live;
  return world.releases.find(({ number }) => number < (live.restores ?? live.number));
}

function rollback(world: World, { back, interruption }: Rollback): Outcome[] {
  const release = releaseFor(world, back);
  if (!release || !world.data) return refused(world, interruption);
  return runOutcomes(world, { stack: release.stack, restores: release.restores ?? release.number, interruption });
}

function stop(before: World, { service }: Lifecycle): Outcome[] {
  const world = structuredClone(before);
  const live = liveIn(world);
  for (const name of service ? [service] : namesIn(live, world.unsure)) {
    if (world.unsure[name]) world.unsure[name] = [];
    else if (live[name] && name !== JOB) world.down[name] ??= 'stopped';
  }
  const stopped = untouched('stopped', world, 0);
  if (!service || live[service]) return [stopped];
  // A service that is in no release can be stopped only if an unfinished run has made it.
  return [...(world.unsure[service] ? [stopped] : []), ...refused(before)];
}

function start(world: World, { kind, service }: Lifecycle): Outcome[] {
  const live = liveIn(world);
  if (isUnfinished(world) || (service && !live[service])) return refused(world);
  const named = service ? [service] : Object.keys(live).filter((name) => name !== JOB);
  const needed = named.flatMap((name) => [name, ...needsOf(live, name)]);
  if (needed.includes(DB) && !world.data) return refused(world);
  const down = Object.fromEntries(Object.entries(world.down).filter(([name]) => !needed.includes(name)));
  const restarted = kind === 'restart' ? named : [];
  const undisturbed = servingIn(world).filter((name) => !restarted.includes(name));
  return [{ title: 'started', world: { ...world, down }, exit: 0, undisturbed, restarted }];
}

/** A prune takes stopped containers, and then the volume if no container has it. Nothing else may matter. */
function prune(before: World, { what, flags }: Prune): Outcome[] {
  const world = structuredClone(before);
  if (what === 'container' || what === 'system') for (const name in world.down) world.down[name] = 'pruned';
  const whole = untouched('pruned', world, 0);
  const lost = untouched('pruned, with the volume', { ...world, data: undefined }, 0);
  if (what !== 'volume' && !flags.includes('--volumes')) return [whole];
  if (world.unsure[DB]) return [whole, lost];
  return world.down[DB] === 'pruned' ? [lost] : [whole];
}

/** Every way in which a step may end, by the guarantees in the docs. This file shares no code with pctl. */
export function outcomesOf(world: World, step: Step): Outcome[] {
  switch (step.kind) {
    case 'deploy':
      return deploy(world, step);
    case 'rollback':
      return rollback(world, step);
    case 'stop':
      return stop(world, step);
    case 'start':
    case 'restart':
      return start(world, step);
    case 'prune':
      return prune(world, step);
    case 'engine restart':
    case 'reboot':
      return [{ title: 'back up', world, exit: 0 }];
  }
}
