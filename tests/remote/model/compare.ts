import { isDeepStrictEqual } from 'node:util';
import { ADDRESSES, CLOSED, type Container, type Observation, SILENT } from './observe';
import type { Outcome } from './rules';
import { addressesOf, DB, DOMAINS, isSame, JOB, namesIn, textOf } from './stack';
import { isUnfinished, liveIn, servingIn, versionsOf, type World } from './world';

/** Each is a line that says how the server differs from the model. */
type Differences = Generator<string>;

function* oneOf(what: string, seen: unknown, ...allowed: unknown[]): Differences {
  if (allowed.some((each) => isDeepStrictEqual(each, seen))) return;
  yield `${what}: ${JSON.stringify(seen)}, not ${allowed.map((each) => JSON.stringify(each)).join(' or ')}`;
}

const isUp = ({ state }: Container) => state === 'running' || state === 'restarting';
const containersOf = (seen: Observation, name: string) => seen.containers.filter(({ service }) => service === name);

export function answersAllowed(world: World, address: string): string[] {
  const live = liveIn(world);
  const owner = Object.keys(live).find((name) => addressesOf(live[name]).includes(address));
  if (servingIn(world).includes(owner)) return [textOf(owner, live[owner])];
  const texts = Object.entries(world.unsure).flatMap(([name, versions]) =>
    versions.filter((version) => addressesOf(version).includes(address)).map((version) => textOf(name, version)),
  );
  const mayLeadNowhere = DOMAINS.includes(address) ? owner || world.untidy : isUnfinished(world);
  return [...texts, CLOSED, ...(mayLeadNowhere ? [SILENT] : [])];
}

function* compareServed(world: World, seen: Observation): Differences {
  for (const address of ADDRESSES)
    yield* oneOf(`the answer at ${address}`, seen.served[address], ...answersAllowed(world, address));
}

function* compareUnsure(world: World, name: string, running: Container[]): Differences {
  const versions = versionsOf(world, name);
  const texts = versions.map((version) => (version.fault === 'exits' ? undefined : textOf(name, version)));
  for (const container of running) yield* oneOf(`the text of ${container.name}`, container.text, ...texts);
  if (name === DB) yield* oneOf('databases on the one volume', running.length, 0, 1);
}

function* compareContainers(world: World, seen: Observation): Differences {
  const live = liveIn(world);
  const present = seen.containers.flatMap(({ service }) => service ?? []);
  for (const name of new Set([...Object.keys(live), ...present])) {
    const all = containersOf(seen, name);
    const running = all.filter(isUp);
    const service = live[name];
    if (name === JOB) yield* oneOf('running jobs', running.length, 0);
    else if (world.unsure[name]) yield* compareUnsure(world, name, running);
    else {
      const texts = running.map(({ text }) => text);
      const wanted = servingIn(world).includes(name) ? Array(service.replicas).fill(textOf(name, service)) : [];
      yield* oneOf(`the running containers of ${name}`, texts, wanted);
    }
    if (world.untidy) continue;
    const count = service && world.down[name] !== 'pruned' ? service.replicas : 0;
    yield* oneOf(`containers of ${name}`, all.length, count, ...(name === JOB ? [0] : []));
  }
}

/** The proxy runs while there is a domain, and a TCP front for each port that several containers may stand behind. */
function* compareHelpers(world: World, seen: Observation): Differences {
  if (world.untidy) return;
  const live = liveIn(world);
  const fronted = servingIn(world).filter((name) => {
    const { port, replicas, startsFirst } = live[name];
    return port && (replicas > 1 || startsFirst);
  });
  const wanted = [
    ...fronted,
    ...(Object.values(live).some(({ domain }) => domain) ? ['pctl-proxy', 'pctl-proxy-router'] : []),
  ];
  const helpers = seen.containers.flatMap(({ service, name }) =>
    service ? [] : name.replace(/^pctl-front\..*\./, ''),
  );
  // An app that has had several containers at once may also have a front for its name.
  const mayHaveFront = servingIn(world).filter((name) => name !== DB && !fronted.includes(name));
  yield* oneOf("pctl's own containers", helpers.filter((name) => !mayHaveFront.includes(name)).sort(), wanted.sort());
}

function* compareStatus(world: World, { status }: Observation): Differences {
  const live = liveIn(world);
  yield* oneOf('status: release', status.release, world.releases[0]?.number);
  yield* oneOf('status: unfinished', status.unfinished, isUnfinished(world));
  yield* oneOf('status: lockedBy', status.lockedBy, undefined);
  const listed = Object.fromEntries(status.services.map((entry) => [entry.service, entry]));
  for (const name of namesIn(live, world.file, listed).filter((each) => !world.unsure[each])) {
    const { state, replicas, drift, addresses } = listed[name] ?? {};
    const what = `status of ${name}`;
    if (!live[name]) yield* oneOf(what, state, world.file[name] && 'not deployed');
    else if (name === JOB) yield* oneOf(what, [state, drift], ['completed', []]);
    else if (world.down[name]) {
      const none = { ready: 0, wanted: live[name].replicas };
      yield* oneOf(what, [state, replicas, drift], ['stopped', none, ['stopped with pctl']]);
    } else {
      const count = live[name].replicas;
      yield* oneOf(what, [state, replicas, drift], ['running', { ready: count, wanted: count }, []]);
      const offered = addresses?.map((url: string) => new URL(url).port || new URL(url).hostname);
      yield* oneOf(`${what}: addresses`, offered?.sort(), addressesOf(live[name]).sort());
    }
  }
}

const NO_CHANGE = ['none', 'refresh'];
const CHANGE = ['create', 'replace', 'update', 'repair'];

function actionsAllowed(world: World, name: string): (string | undefined)[] {
  const [live, { file, unsure, down }] = [liveIn(world), world];
  if (!file[name]) return live[name] ? ['remove'] : [undefined, ...(unsure[name] ? ['remove'] : [])];
  if (unsure[name]) return name === JOB ? [...CHANGE, ...NO_CHANGE] : CHANGE;
  if (!live[name]) return ['create'];
  if (!isSame(name, live, file)) return down[name] ? CHANGE : ['replace', 'update'];
  return down[name] ? ['repair'] : NO_CHANGE;
}

function* comparePlan(world: World, { plan }: Observation): Differences {
  const actions = Object.fromEntries(plan.steps.map(({ service, action }) => [service, action]));
  for (const name of namesIn(liveIn(world), world.file, actions))
    yield* oneOf(`plan for ${name}`, actions[name], ...actionsAllowed(world, name));
  yield* oneOf('plan: refused', plan.refusals.length > 0, !world.data);
}

function* compareHistory({ world, isListedAsFailed }: Outcome, { history }: Observation): Differences {
  if (!history) return;
  const summary = ({ number, restores, obstacles }) => ({ number, restores, obstacles });
  const releases = history.filter(({ failed }) => !failed);
  yield* oneOf('history', releases.map(summary), world.releases.map(summary));
  if (isListedAsFailed) yield* oneOf('history: the newest entry is a failure', Boolean(history[0]?.error), true);
}

function* compareStarts({ undisturbed = [], restarted = [] }: Outcome, before: Observation, seen: Observation) {
  const runsOf = (when: Observation, name: string) =>
    containersOf(when, name)
      .filter(isUp)
      .map(({ run }) => run)
      .sort();
  for (const name of undisturbed) yield* oneOf(`${name}, left alone`, runsOf(seen, name), runsOf(before, name));
  for (const name of restarted) {
    const missed = runsOf(seen, name).filter((run) => runsOf(before, name).includes(run));
    yield* oneOf(`containers of ${name} that were not restarted`, missed, []);
  }
}

/** Why the step cannot have ended in this way. Empty if it may have. */
export function differences(outcome: Outcome, exit: number | null, before: Observation, seen: Observation): string[] {
  const { world } = outcome;
  return [
    ...oneOf('exit status', exit, outcome.exit),
    ...oneOf('data', seen.data, world.data),
    ...compareServed(world, seen),
    ...compareContainers(world, seen),
    ...compareHelpers(world, seen),
    ...compareStatus(world, seen),
    ...comparePlan(world, seen),
    ...compareHistory(outcome, seen),
    ...compareStarts(outcome, before, seen),
  ];
}
