import { allEnded } from '../base/concurrency';
import type { Problem } from '../base/errors';
import { distinctBy, groupBy } from '../base/json';
import { keyOf } from '../plan/data-guard';
import type { Session } from '../session/session';
import type { Env } from '../stack/source';
import type { Assessment } from './assess';
import { holdingsOf } from './data';

export interface Store {
  target: string;
  name: string;
}

/**
 * The stores that would start empty on a target, other than this machine, that has no record of the stack. That is right
 * for a first deploy. It is also all that shows of a changed or mistyped host, when the checkout is fresh.
 */
export async function newStores({ places }: Session, { moves, findings, risks }: Assessment): Promise<Store[]> {
  const holdings = moves.flatMap(({ name, place, goal }) => {
    const { target, ledger } = places.get(place);
    const isKnown = target.local || ledger.live || ledger.value.destroyed;
    // A move from a target that is known has a refusal of its own.
    if (!goal || isKnown || risks.has(name)) return [];
    return holdingsOf(goal.service, place, findings.get(name)?.data ?? []);
  });
  const written = holdings.filter(({ readOnly, external }) => !readOnly && !external);
  const stores = distinctBy(written, keyOf).map(async ({ place, store }) => {
    const { target, label } = places.get(place);
    return (await target.volumes?.hasData(store)) ? [] : [{ target: label, name: store }];
  });
  return (await allEnded(stores)).flat();
}

export function describeNew(stack: string, stores: Store[]): string[] {
  return [...groupBy(stores, ({ target }) => target)].map(
    ([target, group]) =>
      `${target} has no record of stack "${stack}", so its volumes start empty there: ${group.map(({ name }) => name).join(', ')}`,
  );
}

/** Nobody reads a note in CI. */
export function checkNew({ project }: Session, stores: Store[]): Problem[] {
  if (!isCi(project.env)) return [];
  const advice = 'If this is its first deploy there, pass --allow-new; if not, check the target';
  return describeNew(project.name, stores).map((message) => ({ message: `${message}. ${advice}` }));
}

function isCi({ CI = '' }: Env): boolean {
  return !['', '0', 'false'].includes(CI.toLowerCase());
}
