import { memoized } from '../base/concurrency';
import type { Problem } from '../base/errors';
import { own } from '../base/json';
import type { DataMount, DesiredService } from '../contract/revision';
import type { CheckResult } from '../contract/target';
import { type DataChange, findLosses, guardData, type Holding, keyOf, takenFromOrphans } from '../plan/data-guard';
import type { Move } from '../plan/planner';
import type { Place } from '../session/connections';
import { heldOn } from '../session/current';
import type { Session } from '../session/session';
import type { Stored } from '../session/stored-revisions';
import type { Service } from '../stack/model';

export interface DataOptions {
  /** The services that are deployed from the user's files. The others come from a release. */
  wanted?: ReadonlyMap<string, DesiredService>;
  allowEmptyVolume?: boolean;
}

interface Checked {
  moves: Move[];
  findings: ReadonlyMap<string, CheckResult>;
}

const ADVICE = {
  renamed: 'Keep the old name or copy the data over, or pass --allow-empty-volume',
  moved: 'Run "pctl stop", copy the data over, and deploy again; or pass --allow-empty-volume',
  lost: 'Put it back from a backup, or deploy with --allow-empty-volume',
};

const refusal = (service: string, message: string): Problem => ({ path: `services.${service}`, message });

/** A job's anonymous volumes are scratch space: an image such as PostgreSQL's gives one to each of its clients. */
export function holdingsOf(service: Service, place: string, data: DataMount[]): Holding[] {
  if (service.replicas.max === 0) return [];
  const lasting = data.filter(({ replica }) => !(service.job && replica));
  return lasting.map((mount) => ({ ...mount, service: service.name, place }));
}

function heldNow(session: Session, moves: Move[]): Holding[] {
  const standing = new Set(moves.flatMap((move) => (move.standing ? `${move.name} ${move.place}` : [])));
  const runs = new Set(moves.flatMap((move) => (move.standing ? move.name : [])));
  const returning = new Set(moves.flatMap((move) => (move.goal && !runs.has(move.name) ? move.name : [])));
  const jobs = new Set(moves.flatMap((move) => ((move.goal ?? move.standing?.recorded)?.service.job ? move.name : [])));
  return session.places.all.flatMap((place) =>
    Object.entries(heldOn(place))
      // What a service left behind long ago matters only if it comes back, or if the whole stack was destroyed.
      .filter(([service]) => standing.has(`${service} ${place.key}`) || returning.has(service) || !place.ledger.live)
      .flatMap(([service, mounts]) => mounts.map((mount) => ({ ...mount, service, place: place.key })))
      .filter(({ service, replica }) => !(replica && jobs.has(service))),
  );
}

const wasPurged = ({ ledger }: Place): boolean => !ledger.live && ledger.value.purged === true;

function factsOf({ places }: Session): Pick<DataChange, 'hasData' | 'isEmpty' | 'isLost' | 'labelOf'> {
  const [once, lost] = [memoized<boolean>(), memoized<boolean>()];
  return {
    hasData: (holding) =>
      once(
        keyOf(holding),
        async () => (await places.get(holding.place).target.volumes?.hasData(holding.store)) ?? false,
      ),
    isEmpty: async ({ place, store }) => (await places.get(place).target.volumes?.isEmpty?.(store)) ?? false,
    isLost: async (holding) =>
      !wasPurged(places.get(holding.place)) &&
      lost(
        keyOf(holding),
        async () => (await places.get(holding.place).target.volumes?.isLost?.(holding.store)) ?? false,
      ),
    labelOf: (place) => places.get(place).label,
  };
}

/** For whatever starts stored revisions with no plan: it must not make a lost volume anew. Says why, by service. */
export async function lostData(session: Session, stored: Stored[]): Promise<Map<string, string>> {
  const before = session.places.all.flatMap((place) =>
    Object.entries(heldOn(place)).flatMap(([service, mounts]) =>
      mounts.map((mount) => ({ ...mount, service, place: place.key })),
    ),
  );
  const after = stored.flatMap(({ place, revision }) => holdingsOf(revision.service, place.key, revision.data));
  const losses = await findLosses({ ...factsOf(session), before, after });
  return new Map(losses.map(({ service, message }) => [service, `${message}. ${ADVICE.lost}`]));
}

export async function checkLosses(session: Session, stored: Stored[]): Promise<Problem[]> {
  return [...(await lostData(session, stored))].map(([service, message]) => refusal(service, message));
}

function missingSources({ moves, findings }: Checked, wanted: DataOptions['wanted']): Problem[] {
  return moves.flatMap(({ name, goal, standing }) => {
    if (!goal || !findings.has(name) || !wanted?.has(name)) return [];
    return Object.entries(goal.contents).flatMap(([source, { kind, digest }]) => {
      const last = own(standing?.recorded?.contents, source);
      const message = `${source} is missing here, and the live release has files from it. Put it back, or pass --allow-empty-volume`;
      return kind === 'missing' && last && last.digest !== digest ? refusal(name, message) : [];
    });
  });
}

/** Finds a service that was deployed to a second target from another checkout, and has data of its own on each. */
async function secondCopies(moves: Move[], before: Holding[], facts: ReturnType<typeof factsOf>): Promise<Problem[]> {
  const refusals: Problem[] = [];
  for (const { name, place } of moves.filter(({ action }) => action === 'remove')) {
    const twin = moves.find((move) => move.name === name && move.goal && move.standing?.recorded);
    if (!twin) continue;
    for (const holding of before.filter((each) => each.service === name && each.place === place && !each.readOnly)) {
      if (!(await facts.hasData(holding))) continue;
      const [old, now] = [facts.labelOf(place), facts.labelOf(twin.place)];
      const message = `It was deployed to both ${old} and ${now}, and would be removed from ${old}, where its data is in "${holding.store}". If the data on ${now} is the right one, pass --allow-empty-volume; if not, copy it over first`;
      refusals.push(refusal(name, message));
      break;
    }
  }
  return refusals;
}

/** The services that write to a store which no live service has, or which was lost. */
function freshOf(session: Session, { moves }: Checked, after: Holding[], emptied: string[]): Set<string> {
  const live = session.standings.flatMap(({ recorded, place }) =>
    recorded ? holdingsOf(recorded.service, place, recorded.data) : [],
  );
  const known = new Set(live.map(keyOf));
  const added = after.filter((holding) => !holding.readOnly && !known.has(keyOf(holding)));
  const names = new Set([...added.map(({ service }) => service), ...emptied]);
  return new Set(moves.flatMap(({ name, goal }) => (names.has(name) && !goal?.service.job ? name : [])));
}

/** What the moves mean for stored data: what is refused, what the plan should say, and who starts on a new store. */
export async function checkData(
  session: Session,
  checked: Checked,
  { wanted, allowEmptyVolume }: DataOptions,
): Promise<{ refusals: Problem[]; risks: Map<string, string[]>; fresh: Set<string> }> {
  const { moves, findings } = checked;
  const facts = factsOf(session);
  const before = heldNow(session, moves);
  const after = moves.flatMap(({ name, place, goal }) =>
    goal ? holdingsOf(goal.service, place, findings.get(name)?.data ?? []) : [],
  );
  const inFile = new Set([...Object.keys(session.project.stack.services), ...(session.project.source.inactive ?? [])]);
  const isDeparted = (name: string): boolean =>
    wanted ? !inFile.has(name) : !moves.some((move) => move.name === name && move.goal);
  const scaledAway = new Set(moves.flatMap(({ name, goal }) => (goal?.service.replicas.max === 0 ? name : [])));
  // A new service with no replicas may be an old one under another name, and this is the only run that sees both.
  const dormant = moves
    .filter(({ name, goal }) => goal && scaledAway.has(name) && !before.some(({ service }) => service === name))
    .flatMap(({ name, place }) =>
      (findings.get(name)?.data ?? []).map((mount) => ({ ...mount, service: name, place })),
    );
  const verdicts = await guardData({
    ...facts,
    before,
    after: [...after, ...dormant],
    changing: new Set([...findings.keys()].filter((name) => !scaledAway.has(name))),
    departed: new Set(before.map(({ service }) => service).filter(isDeparted)),
  });

  const refusals = takenFromOrphans(moves, before, after, isDeparted).map(({ service, orphan, store }) =>
    refusal(
      service,
      `"${orphan}" has left the file and still writes to "${store}". Pass --remove-orphans, or put it back`,
    ),
  );
  if (!allowEmptyVolume) {
    refusals.push(...missingSources(checked, wanted), ...(await secondCopies(moves, before, facts)));
    for (const { service, message, cause } of verdicts)
      if (cause) refusals.push(refusal(service, `${message}. ${ADVICE[cause]}`));
  }

  // A kept service keeps its mounts, and an image that is yet to come may declare the volume that seems dropped.
  const pending = new Set(
    moves.flatMap(({ name, goal, action }) => ((goal && !goal.image) || action === 'keep' ? name : [])),
  );
  const risks = new Map<string, string[]>();
  for (const { service, message, gets } of verdicts) {
    if (gets !== 'nothing' || !pending.has(service)) risks.set(service, [...(risks.get(service) ?? []), message]);
  }
  const emptied = verdicts.flatMap(({ service, gets }) => (gets === 'empty' ? service : []));
  return { refusals, risks, fresh: freshOf(session, checked, after, emptied) };
}
