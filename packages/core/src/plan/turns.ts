import type { CheckResult } from '../contract/target';
import type { Dependency, Service } from '../stack/model';
import type { Move } from './planner';
import { isChange } from './steps';

const FIRST = ['aws', 'docker', 'gcp'];

/** The changing services, each depending on the nearest changing ones: the order holds through those that stay. */
export function amongThemselves(all: Service[], changing: ReadonlySet<string>): Service[] {
  const needs = new Map(all.map(({ name, dependsOn }) => [name, dependsOn]));
  return all
    .filter(({ name }) => changing.has(name))
    .map((service) => {
      const reached = new Set<Dependency>(service.dependsOn);
      for (const need of reached) {
        if (!changing.has(need.service)) for (const further of needs.get(need.service) ?? []) reached.add(further);
      }
      return { ...service, dependsOn: [...reached].filter((need) => changing.has(need.service)) };
    });
}

/**
 * Splits services, given in dependency order, into turns of one provider each. A provider goes when all that its
 * services need has gone; only where two providers need each other does one get a second turn.
 */
export function takeTurns(services: Service[]): Service[][] {
  const rank = (provider: string): number => (FIRST.includes(provider) ? FIRST.indexOf(provider) : FIRST.length);
  const providers = [...new Set(services.map(({ provider }) => provider))].sort((a, b) => rank(a) - rank(b));
  const waiting = new Map(services.map((service) => [service.name, service]));
  const turns: Service[][] = [];

  function turnOf(provider: string): { turn: Service[]; isWhole: boolean } {
    const own = [...waiting.values()].filter((service) => service.provider === provider);
    const going = new Set<string>();
    for (const { name, dependsOn } of own) {
      if (dependsOn.every(({ service }) => going.has(service) || !waiting.has(service))) going.add(name);
    }
    return { turn: own.filter(({ name }) => going.has(name)), isWhole: going.size === own.length };
  }

  while (waiting.size > 0) {
    const options = providers.map(turnOf).filter(({ turn }) => turn.length > 0);
    // Services kept from older releases can form a cycle with today's. Then all the rest go together.
    const turn = (options.find(({ isWhole }) => isWhole) ?? options[0])?.turn ?? [...waiting.values()];
    for (const { name } of turn) waiting.delete(name);
    turns.push(turn);
  }
  return turns;
}

/** The changes whose instances must stop before others can start: they hold a port, a name or a volume that another gets. */
export function inTheWay(moves: Move[], checks: ReadonlyMap<string, CheckResult>): Move[] {
  const changes = moves.filter(isChange);
  const rising = changes.filter(({ goal }) => goal);
  const takenBy = ({ name }: Move): string[] => {
    const { claims = [], data = [] } = checks.get(name) ?? {};
    return [...claims, ...data.map(({ store }) => store)];
  };
  const taken = new Map(rising.map((move) => [move, takenBy(move)]));
  return changes.filter((move) => {
    const { claims = [], data = [] } = move.standing?.observed ?? {};
    const held = [...claims, ...data.filter(({ readOnly }) => !readOnly).map(({ store }) => store)];
    const givenUp = held.filter((thing) => !taken.get(move)?.includes(thing));
    const neighbours = rising.filter(({ name, place }) => place === move.place && name !== move.name);
    if (givenUp.some((thing) => neighbours.some((other) => taken.get(other)?.includes(thing)))) return true;
    // A service that moves and takes no traffic, such as a scheduler, must not run twice.
    const successor =
      move.action === 'remove' ? moves.find(({ name, goal }) => name === move.name && goal)?.goal : undefined;
    return successor !== undefined && successor.service.ports.length + successor.service.routes.length === 0;
  });
}
