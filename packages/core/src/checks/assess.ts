import { resolve } from 'node:path';
import { allEnded } from '../base/concurrency';
import { uncoded } from '../base/diagnostics';
import type { Problem } from '../base/errors';
import { groupBy, own } from '../base/json';
import type { DesiredService } from '../contract/revision';
import type { CheckResult } from '../contract/target';
import type { Goal } from '../plan/goal';
import type { Move } from '../plan/planner';
import { isChange, type Plan, type Step } from '../plan/steps';
import { heldOn } from '../session/current';
import type { Session } from '../session/session';
import type { Service } from '../stack/model';
import { checkData, type DataOptions } from './data';
import { type MountChoices, mountRefusals } from './mounts';

/** Moves, with what the providers and the data guard make of them. */
export interface Assessment {
  moves: Move[];
  /** By service name. */
  findings: Map<string, CheckResult>;
  risks: Map<string, string[]>;
  /** The services that get a new, empty store. */
  fresh?: ReadonlySet<string>;
  refusals: Problem[];
}

export function servicesByPlace(moves: Move[]): Map<string, Service[]> {
  const groups = groupBy(
    moves.flatMap(({ goal }) => goal ?? []),
    ({ place }) => place,
  );
  return new Map([...groups].map(([place, goals]) => [place, goals.map(({ service }) => service)]));
}

function recordedAsWanted({ service, buildDigest, contents }: Goal, dir: string): DesiredService {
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
  wanted?: DataOptions['wanted'],
): Promise<Map<string, CheckResult>> {
  const services = servicesByPlace(moves);
  const changing = moves.filter(isChange).map(({ name }) => name);
  const held = new Map(session.places.all.map((place) => [place.key, heldOn(place)]));
  const asked = moves.flatMap((move) => (move.goal && (isChange(move) || !move.standing?.recorded) ? move.goal : []));
  const pairs = asked.map(async (goal): Promise<[string, CheckResult]> => {
    const previous = moves.find((move) => move.goal === goal)?.standing?.recorded;
    const { place, service, image, data } = goal;
    const given = wanted?.get(service.name);
    const findings = await session.places
      .get(place)
      .target.check?.(given ?? recordedAsWanted(goal, session.project.source.dir), {
        image,
        previous,
        held: data ?? own(held.get(place), service.name) ?? [],
        services: services.get(place) ?? [],
        changing,
        recorded: !given,
      });
    return [service.name, { ...findings, data: data ?? findings?.data ?? [] }];
  });
  return new Map(await allEnded(pairs));
}

export async function assess(
  session: Session,
  moves: Move[],
  options: DataOptions & MountChoices,
): Promise<Assessment> {
  const findings = await checkMoves(session, moves, options.wanted);
  const refusals: Problem[] = [];
  for (const { name, place, goal } of moves) {
    const found = goal && findings.get(name);
    if (!found) continue;
    const messages = [...(found.refusals ?? [])];
    const wanted = options.wanted?.get(name);
    if (wanted) {
      const home = session.places.get(place);
      const held = Object.values(heldOn(home)).flat();
      messages.push(...(await mountRefusals({ wanted, findings: found, target: home.target, held }, options)));
    }
    for (const message of messages) refusals.push({ path: `services.${name}`, ...uncoded(message) });
    for (const message of found.warnings ?? []) session.warn(`[${goal.service.provider}] "${name}": ${message}`);
  }
  const data = await checkData(session, { moves, findings }, options);
  return { ...data, moves, findings, refusals: [...refusals, ...data.refusals] };
}

export function planOf(session: Session, { moves, findings, risks, refusals }: Assessment): Plan {
  const { name: stack, foreign, mask } = session.project;
  const steps = moves.map((move): Step => {
    const { name, action, reasons, goal } = move;
    const found = goal && findings.get(name);
    const runs = move.standing?.observed?.instances.some(({ state }) => state === 'running');
    const gap =
      action === 'restart'
        ? 'it is restarted'
        : action === 'replace'
          ? found?.gap && uncoded(found.gap).message
          : undefined;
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
