import { resolve } from 'node:path';
import { allEnded } from '../concurrency';
import type { Findings } from '../contract/provider';
import type { DataMount, Wanted } from '../contract/revision';
import type { Problem } from '../errors';
import { groupBy, own } from '../json';
import { guardData, type Holding, takenFromOrphans } from '../plan/data-guard';
import type { Goal } from '../plan/goal';
import type { Move } from '../plan/planner';
import { isChange, type Plan, type Step } from '../plan/steps';
import type { Service } from '../stack/model';
import { type MountChoices, mountRefusals } from './mount-refusals';
import type { Place } from './places';
import type { Session } from './session';

/** Moves, with what the providers and the data guard make of them. */
export interface Assessment {
  moves: Move[];
  /** By service name. */
  findings: Map<string, Findings>;
  risks: Map<string, string[]>;
  refusals: Problem[];
}

export interface AssessOptions extends MountChoices {
  /** The services that are deployed from the user's files. The others come from a release. */
  wanted?: ReadonlyMap<string, Wanted>;
}

export function servicesByPlace(moves: Move[]): Map<string, Service[]> {
  const groups = groupBy(
    moves.flatMap(({ goal }) => goal ?? []),
    ({ place }) => place,
  );
  return new Map([...groups].map(([place, goals]) => [place, goals.map(({ service }) => service)]));
}

/** Where each service has its data: what its instances mount, and beyond that what was recorded. */
export function heldOn({ ledger, observation }: Place): Record<string, DataMount[]> {
  const slot = ({ path, replica }: DataMount): string => `${replica ?? 1} ${path}`;
  const current = observation.services.map(({ name, data }) => {
    const recorded = own(ledger.value.held, name) ?? [];
    // What an unfinished run mounted is not yet the service's data.
    const isUnverified = ledger.value.journal?.touched.includes(name) && recorded.length > 0;
    return [
      name,
      isUnverified ? recorded : [...new Map([...recorded, ...data].map((mount) => [slot(mount), mount])).values()],
    ];
  });
  return { ...ledger.value.held, ...Object.fromEntries(current) };
}

function recordedAsWanted({ service, buildDigest, contents }: Goal, dir: string): Wanted {
  const local = Object.entries(contents).map(([source, digest]) => [
    source,
    { ...digest, root: resolve(dir, source), entries: [], versioned: false },
  ]);
  return { service, buildDigest, contents: Object.fromEntries(local) };
}

/** Asks the providers about every service that changes, or that no release records yet. Changes nothing. */
export async function checkMoves(
  session: Session,
  moves: Move[],
  wanted?: AssessOptions['wanted'],
): Promise<Map<string, Findings>> {
  const services = servicesByPlace(moves);
  const changing = moves.filter(isChange).map(({ name }) => name);
  const held = new Map(session.places.all.map((place) => [place.key, heldOn(place)]));
  const asked = moves.flatMap((move) => (move.goal && (isChange(move) || !move.standing?.recorded) ? move.goal : []));
  const pairs = asked.map(async (goal): Promise<[string, Findings]> => {
    const previous = moves.find((move) => move.goal === goal)?.standing?.recorded;
    const { place, service, image, data } = goal;
    const given = wanted?.get(service.name);
    const findings = await session.places
      .get(place)
      .target.check(given ?? recordedAsWanted(goal, session.project.source.dir), {
        image,
        previous,
        held: data ?? own(held.get(place), service.name) ?? [],
        services: services.get(place) ?? [],
        changing,
        recorded: !given,
      });
    return [service.name, { ...findings, data: data ?? findings.data }];
  });
  return new Map(await allEnded(pairs));
}

function holdingsOf(session: Session, moves: Move[]): Holding[] {
  const standing = new Set(moves.flatMap((move) => (move.standing ? `${move.name} ${move.place}` : [])));
  const runs = new Set(moves.flatMap((move) => (move.standing ? move.name : [])));
  const returning = new Set(moves.flatMap((move) => (move.goal && !runs.has(move.name) ? move.name : [])));
  return session.places.all.flatMap((place) =>
    Object.entries(heldOn(place))
      // What a service left behind long ago matters only if it comes back, or if the whole stack was destroyed.
      .filter(([service]) => standing.has(`${service} ${place.key}`) || returning.has(service) || !place.ledger.live)
      .flatMap(([service, mounts]) => mounts.map((mount) => ({ ...mount, service, place: place.key }))),
  );
}

export async function assess(
  session: Session,
  moves: Move[],
  { wanted, allowEmptyVolume, onConflict }: AssessOptions,
): Promise<Assessment> {
  const findings = await checkMoves(session, moves, wanted);
  const assessment: Assessment = { moves, findings, risks: new Map(), refusals: [] };
  const refusal = (service: string, message: string): number =>
    assessment.refusals.push({ path: `services.${service}`, message });
  const after: Holding[] = [];
  for (const { name, place, goal, standing } of moves) {
    const found = goal && findings.get(name);
    if (!found) continue;
    for (const message of found.refusals ?? []) refusal(name, message);
    for (const [source, { kind, digest }] of wanted?.has(name) && !allowEmptyVolume
      ? Object.entries(goal.contents)
      : []) {
      const last = own(standing?.recorded?.contents, source);
      if (kind === 'missing' && last && last.digest !== digest)
        refusal(
          name,
          `${source} is missing here, and the live release has files from it. Put it back, or pass --allow-empty-volume`,
        );
    }
    const given = wanted?.get(name);
    if (given) {
      const home = session.places.get(place);
      const checked = { wanted: given, findings: found, target: home.target, held: Object.values(heldOn(home)).flat() };
      for (const message of await mountRefusals(checked, { allowEmptyVolume, onConflict })) refusal(name, message);
    }
    for (const message of found.warnings ?? []) session.warn(`[${goal.service.provider}] "${name}": ${message}`);
    after.push(...found.data.map((mount) => ({ ...mount, service: name, place })));
  }

  const before = holdingsOf(session, moves);
  const inFile = new Set([...Object.keys(session.project.stack.services), ...(session.project.source.inactive ?? [])]);
  const isDeparted = (name: string): boolean =>
    wanted ? !inFile.has(name) : !moves.some((move) => move.name === name && move.goal);
  for (const { service, orphan, store } of takenFromOrphans(moves, before, after, isDeparted)) {
    refusal(
      service,
      `"${orphan}" has left the file and still writes to "${store}". Pass --remove-orphans, or put it back`,
    );
  }
  const verdicts = await guardData({
    before,
    after,
    changing: new Set(findings.keys()),
    departed: new Set(before.map(({ service }) => service).filter(isDeparted)),
    hasData: ({ place, store }) => session.places.get(place).target.hasData(store),
    isEmpty: async ({ place, store }) => (await session.places.get(place).target.isEmpty?.(store)) ?? false,
  });
  const pending = new Set(
    moves.flatMap(({ name, goal, action }) => ((goal && !goal.image) || action === 'keep' ? name : [])),
  );
  for (const { service, message, gets } of verdicts) {
    if (gets === 'empty' && !allowEmptyVolume)
      refusal(service, `${message}. Keep the old name or copy the data over, or pass --allow-empty-volume`);
    // A kept service keeps its mounts, and an image that is yet to come may declare the volume that seems dropped.
    if (gets !== 'nothing' || !pending.has(service)) {
      assessment.risks.set(service, [...(assessment.risks.get(service) ?? []), message]);
    }
  }
  return assessment;
}

export function planOf(session: Session, { moves, findings, risks, refusals }: Assessment): Plan {
  const { name: stack, foreign, mask } = session.project;
  const steps = moves.map((move): Step => {
    const { name, action, reasons, goal } = move;
    const found = goal && findings.get(name);
    const runs = move.standing?.observed?.instances.some(({ state }) => state === 'running');
    const gap = action === 'restart' ? 'it is restarted' : action === 'replace' ? found?.gap : undefined;
    return {
      ...session.refTo(session.places.get(move.place), name),
      action,
      reasons,
      conditional: move.conditional || undefined,
      gap: runs ? gap : undefined,
      risks: risks.get(name) ?? [],
      notes: found?.notes ?? [],
    };
  });
  for (const { name, id, provider } of foreign) {
    const reasons = ['a plugin deploys it, outside the lock and the transaction'];
    steps.push({ provider, target: 'plugin', service: name, id, action: 'external', reasons, risks: [], notes: [] });
  }
  return {
    stack,
    targets: session.places.all.map(({ provider, label }) => ({ provider: provider.name, target: label })),
    release: session.live?.number,
    steps,
    changes: moves.some(isChange),
    refusals: refusals.map((problem) => ({ ...problem, message: mask.sentence(problem.message) })),
  };
}
