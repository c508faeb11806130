import { allEnded } from '../base/concurrency';
import { PctlError } from '../base/errors';
import { didYouMean } from '../base/suggest';
import type { DataMount, Image, Revision } from '../contract/revision';
import { keepNarrowDigests } from '../inputs/digest-builds';
import { differences, type Manifest, type Outline } from '../inputs/manifest';
import { type Input, readInputs } from '../inputs/read-inputs';
import { liveEntries, readState } from '../load/state-file';
import { type Goal, goalOf, revisionId, type Standing } from '../plan/goal';
import { type Move, planMoves } from '../plan/planner';
import { readOutlines } from '../release/outlines';
import { fetchesSource } from '../stack/build';
import { fingerprint } from '../stack/fingerprint';
import type { StackService } from '../stack/schema';
import { imagesOf, type Place } from './connections';
import type { Session } from './session';

export interface Selection {
  /** Only these, and what they depend on. The other services are left as they are. */
  services?: string[];
  /** Replaces the named services, or all of them, even if they are unchanged. Jobs run again. */
  force?: boolean;
  /** Asks the registries for newer images, base images included. */
  pull?: boolean;
  /** Builds even if no input has changed. */
  build?: boolean;
  /** Removes the services that have left a Compose file. Those that leave a `pctl.yaml` are always removed. */
  removeOrphans?: boolean;
}

export const ORPHAN = 'no longer in the file; --remove-orphans removes it';

export function checkNames(names: string[], known: string[]): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new PctlError(
    'invalid',
    `No service "${unknown}"${didYouMean(unknown, known) || `; there is ${known.join(', ') || 'none'}`}`,
  );
}

/** What the user's files ask for, and how that compares with the targets as they were last surveyed. */
export class Intent {
  private readonly images = new Map<string, Image | undefined>();
  private outlines?: Record<string, Outline>;

  private constructor(
    private readonly session: Session,
    readonly selection: Selection,
    readonly inputs: ReadonlyMap<string, Input>,
    private readonly homes: ReadonlyMap<string, Place>,
    /** The services that are left to a plugin, and that no plugin has recorded. */
    readonly unclaimed: string[],
  ) {}

  get manifests(): ReadonlyMap<string, Manifest> {
    return new Map([...this.inputs.values()].flatMap(({ manifests }) => [...manifests]));
  }

  static async read(session: Session, selection: Selection): Promise<Intent> {
    const { placed, foreign, stack, stateFile } = session.project;
    checkNames(selection.services ?? [], Object.keys(stack.services));
    const all = new Map(placed.map(({ service }) => [service.name, service]));
    const chosen = new Set(selection.services?.length ? selection.services : all.keys());
    for (const name of chosen) for (const need of all.get(name)?.dependsOn ?? []) chosen.add(need.service);
    const inputs = await readInputs(
      session.project,
      [...all.values()].filter(({ name }) => chosen.has(name)),
    );
    const entries = new Map(foreign.length > 0 ? liveEntries(await readState(stateFile)) : []);
    const unclaimed = foreign
      .filter(({ id, provider }) => entries.get(id)?.provider !== provider)
      .map(({ name }) => name);
    const homes = new Map(
      placed.map(({ service, destination }) => [service.name, session.places.get(destination.key)]),
    );
    return new Intent(session, selection, inputs, homes, unclaimed);
  }

  placeOf(name: string): Place {
    return this.homes.get(name) as Place;
  }

  imageOf(name: string): Image | undefined {
    return this.images.get(name);
  }

  setImage(name: string, image: Image): void {
    this.images.set(name, image);
  }

  wantsPull({ service }: Input): boolean {
    return service.pull !== 'never' && Boolean(this.selection.pull || service.pull === 'always' || service.build?.pull);
  }

  mustBuild({ service: { build, pull } }: Input): boolean {
    return Boolean(build && (this.selection.build || pull === 'build' || fetchesSource(build)));
  }

  /** Asks the targets which images they already have. */
  async findImages(): Promise<void> {
    keepNarrowDigests(this.inputs, (name) => this.placeOf(name).ledger.value.releases);
    const recorded = new Map(this.session.standings.map(({ name, place, recorded }) => [`${name} ${place}`, recorded]));
    await allEnded(
      [...this.inputs].map(async ([name, input]) => {
        const place = this.placeOf(name);
        const isOpen = this.mustBuild(input) || this.wantsPull(input);
        this.images.set(
          name,
          isOpen ? undefined : await imagesOf(place).find(input, recorded.get(`${name} ${place.key}`)),
        );
      }),
    );
  }

  private keep({ name }: Standing): string | undefined {
    const { source, stack, foreign } = this.session.project;
    if (this.unclaimed.includes(name)) return 'no provider has recorded its successor';
    if (foreign.some((service) => service.name === name)) return undefined;
    if (Object.hasOwn(stack.services, name)) return 'not named';
    if (source.inactive?.includes(name)) return 'its profile is not active';
    if (this.selection.removeOrphans) return undefined;
    return source.kind === 'compose' ? ORPHAN : this.selection.services?.length ? 'not named' : undefined;
  }

  async plan(): Promise<Move[]> {
    const { places, standings, unverified } = this.session;
    const { force, services } = this.selection;
    let isAsked = false;
    const explain = (before: string, after: string): string[] | undefined => {
      isAsked = true;
      const [outline, manifest] = [this.outlines?.[before], this.manifests.get(after)];
      const reasons = outline && manifest && differences(outline, manifest);
      return reasons?.length ? reasons : undefined;
    };
    const moves = planMoves({
      goals: [
        ...[...this.inputs].map(([name, input]) => goalOf(this.placeOf(name).key, input, this.images.get(name))),
        ...standings.flatMap((standing) => this.toRepair(standing, unverified) ?? []),
      ],
      standings,
      unverified,
      force: new Set(force ? (services?.length ? services : this.inputs.keys()) : []),
      keep: (standing) => (this.isLeftOver(standing) ? undefined : this.keep(standing)),
      explain,
      labelOf: (place) => places.get(place).label,
    });
    // The lists of files are large, and are fetched only when some file has changed.
    if (!isAsked || this.outlines) return moves;
    this.outlines = Object.assign(
      {},
      ...(await allEnded(places.all.map(({ target }) => readOutlines(target.records)))),
    );
    return this.plan();
  }

  /** A service that this run leaves alone still goes back to the live release, if an unfinished one touched it. */
  private toRepair(standing: Standing, unverified: ReadonlySet<string>): Goal | undefined {
    const { name, place, recorded } = standing;
    const isOwed = unverified.has(name) && !this.inputs.has(name) && this.keep(standing) !== undefined;
    return isOwed && recorded?.service.rollback ? { ...recorded, place } : undefined;
  }

  /** An unfinished deploy made it, no release has it, and this run does not deploy it. */
  private isLeftOver({ name, recorded }: Standing): boolean {
    return !recorded && this.session.unverified.has(name) && !this.inputs.has(name);
  }

  /** The revision that a goal becomes once its image is known. */
  revisionOf(goal: Goal, image: Image, data: DataMount[]): Revision {
    const { service, buildDigest, contents } = goal;
    const print = fingerprint(this.session.project.stack.services[service.name] as StackService, {
      dockerfileMd5: this.inputs.get(service.name)?.dockerfileMd5,
      builtImage: buildDigest && image.id,
      mounted: Object.fromEntries(Object.entries(contents).map(([source, { digest }]) => [source, digest])),
    });
    const wideDigest = (buildDigest && !this.inputs.get(service.name)?.hasNarrowDigest) || undefined;
    return { id: revisionId(goal, image), service, image, fingerprint: print, buildDigest, wideDigest, contents, data };
  }
}
