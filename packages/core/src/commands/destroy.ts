import { allEnded } from '../base/concurrency';
import { hasCode } from '../base/errors';
import { canonical } from '../base/json';
import type { Store } from '../checks/new-target';
import { cancelled, checkOwnership, refuse } from '../checks/ownership';
import type { StackOptions } from '../load/options';
import { removeAttemptLogs } from '../release/attempts';
import { LEASE_KEY } from '../release/lease';
import { removeOutlines } from '../release/outlines';
import type { Place } from '../session/connections';
import { heldOn } from '../session/current';
import { markDestroyed } from '../session/save-state';
import { type Session, withSession } from '../session/session';
import { takeDown } from '../transaction/take-down';

export interface DestroyOptions extends StackOptions {
  /** Deletes the stack's data too. External volumes, and the user's own folders, stay. */
  volumes?: boolean;
  /** Asked before anything is changed, if there is data to delete. False cancels the whole command. */
  confirm?(volumes: Store[]): boolean | Promise<boolean>;
}

export interface DestroyResult {
  stack: string;
  destroyed: string[];
  keptVolumes: Store[];
  deletedVolumes: Store[];
}

async function storesOf({ places, project }: Session): Promise<Map<Place, string[]>> {
  // The file may have declared a volume external since the last deploy, just so that it is spared.
  const external = Object.entries(project.stack.volumes ?? {}).flatMap(([key, volume]) =>
    volume.external ? (volume.name ?? key) : [],
  );
  const lists = places.all.map(async (place) => {
    const stores = (await place.target.volumes?.list(Object.values(heldOn(place)).flat(), external)) ?? [];
    return [place, stores.filter((store) => !external.includes(store))] as const;
  });
  return new Map(await allEnded(lists));
}

function flatten(stores: Map<Place, string[]>): Store[] {
  return [...stores].flatMap(([place, names]) => names.map((name) => ({ target: place.label, name })));
}

/** Where the data is, before the instances that show it go. On a full disk it is written once they have made room. */
async function recordHeld(place: Place): Promise<void> {
  const value = { ...place.ledger.value, held: heldOn(place) };
  await place.ledger.write(value).catch((error: unknown) => {
    if (!hasCode(error, 'full')) throw error;
    place.ledger.value = value;
  });
}

async function clear(place: Place, stores: string[], volumes: boolean): Promise<void> {
  const { target, ledger } = place;
  await target.cleanUp?.({ current: [], kept: [], dropped: ledger.revisions });
  await allEnded([removeOutlines(target.records), removeAttemptLogs(target.records)]);
  const destroyed = ledger.live?.restores ?? ledger.live?.number ?? ledger.value.destroyed;
  // What remains tells the next deploy which volume belongs where. It comes first: a release says that its jobs have
  // run, which is untrue of data that is partly deleted.
  const ended = {
    releases: [],
    journal: undefined,
    attempts: undefined,
    stopped: undefined,
    destroyed,
    purged: volumes,
  };
  if (stores.length === 0) await ledger.remove();
  else {
    await ledger.write({ ...ledger.value, ...ended }).catch((error: unknown) => {
      // It may be the data that fills the disk.
      if (!volumes || !hasCode(error, 'full')) throw error;
      return ledger.remove();
    });
  }
  if (!volumes) return;
  await target.volumes?.delete(stores);
  for (const key of (await target.records.keys()).filter((other) => other !== LEASE_KEY)) {
    const record = await target.records.read(key);
    if (record) await target.records.remove(key, record.version);
  }
}

/** Removes every service of the stack and its releases. Data stays unless `volumes` is set. */
export function destroy(options: DestroyOptions = {}): Promise<DestroyResult> {
  const { volumes = false, confirm } = options;
  const agreed = new Set<string>();

  async function review(session: Session): Promise<Map<Place, string[]>> {
    refuse(await checkOwnership(session));
    const stores = await storesOf(session);
    const listed = flatten(stores);
    const isNew = listed.some((store) => !agreed.has(canonical(store)));
    if (volumes && isNew && (await confirm?.(listed)) === false) throw cancelled();
    for (const store of listed) agreed.add(canonical(store));
    return stores;
  }

  // A function provider destroys its services as soon as it runs, so the question comes before the plugins.
  const askFirst = (): Promise<unknown> =>
    withSession({ ...options, onEvent: undefined }, undefined, (session) =>
      session.survey().then(() => review(session)),
    );
  const beforePlugins = volumes && confirm ? askFirst : undefined;
  return withSession({ ...options, beforePlugins }, 'destroy', async (session) => {
    await session.survey();
    let listed = flatten(await review(session));
    let destroyed: string[] = [];
    const hasWork = async ({ observation, target }: Place): Promise<boolean> =>
      observation.leftovers || (await target.records.keys()).length > 0;
    if (
      session.standings.length > 0 ||
      (volumes && listed.length > 0) ||
      (await allEnded(session.places.all.map(hasWork))).some(Boolean)
    ) {
      await session.lock('destroy');
      // A deploy that held the lock meanwhile may have made further volumes.
      const stores = await review(session);
      listed = flatten(stores);
      const { standings, places } = session;
      await allEnded(places.all.map(recordHeld));
      await takeDown(session, standings, 'destroyed', (target, name, work) => target.remove(name, work));
      session.assertLocked();
      await allEnded(places.all.map((place) => clear(place, stores.get(place) ?? [], volumes)));
      await session.unlock();
      await allEnded(places.all.map(async ({ target }) => target.teardown?.()));
      destroyed = standings.map(({ name }) => name);
    }
    await markDestroyed(session);
    return {
      stack: session.project.name,
      destroyed,
      keptVolumes: volumes ? [] : listed,
      deletedVolumes: volumes ? listed : [],
    };
  });
}
