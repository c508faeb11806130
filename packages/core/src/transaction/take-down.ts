import { allEnded } from '../base/concurrency';
import { groupBy } from '../base/json';
import type { Work } from '../contract/rollout';
import type { Target } from '../contract/target';
import type { Outcome } from '../plan/events';
import type { Standing } from '../plan/goal';
import type { Using } from '../session/session';
import { sortByNeeds } from '../stack/graph';

/** Stops services side by side, each after those that depend on it. */
export async function takeDown(
  { connections, locks, reporter, signal }: Using<'connections' | 'locks' | 'reporter' | 'signal'>,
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
      locks.assertHeld();
      signal.throwIfAborted();
      const connection = connections.get(standing.place);
      await stop(connection.target, name, reporter.work(connection, name, signal));
      reporter.outcome(connection, name, outcome);
    }
  }

  const ended = new Map<string, Promise<void>>();
  for (const name of sortByNeeds(dependants).order) ended.set(name, stopService(name));
  await allEnded(ended.values());
}
