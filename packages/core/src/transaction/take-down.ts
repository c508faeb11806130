import { allEnded } from '../base/concurrency';
import { groupBy } from '../base/json';
import type { Work } from '../contract/rollout';
import type { Target } from '../contract/target';
import type { Outcome } from '../plan/events';
import type { Standing } from '../plan/goal';
import type { Session } from '../session/session';
import { sortByNeeds } from '../stack/graph';

/** Stops services side by side, each after those that depend on it. */
export async function takeDown(
  session: Session,
  standings: Standing[],
  outcome: Outcome,
  stop: (target: Target, name: string, work: Work) => Promise<void>,
): Promise<void> {
  const byName = groupBy(standings, ({ name }) => name);
  const dependants = new Map([...byName.keys()].map((name) => [name, [] as string[]]));
  for (const { name, recorded } of standings) {
    for (const need of recorded?.service.dependsOn ?? []) dependants.get(need.service)?.push(name);
  }

  async function stopService(name: string): Promise<void> {
    await Promise.all((dependants.get(name) ?? []).map((dependant) => ended.get(dependant)));
    for (const standing of byName.get(name) ?? []) {
      session.assertLocked();
      session.signal.throwIfAborted();
      const place = session.places.get(standing.place);
      await stop(place.target, name, session.work(place, name, session.signal));
      session.emit({ type: 'service', outcome, ...session.refTo(place, name) });
    }
  }

  const ended = new Map<string, Promise<void>>();
  for (const name of sortByNeeds(dependants).order) ended.set(name, stopService(name));
  await allEnded(ended.values());
}
