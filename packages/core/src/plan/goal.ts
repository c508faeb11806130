import { digestOf, omit } from '../base/json';
import type { Contents, CurrentService, DataMount, DesiredService, Image, Revision } from '../contract/revision';
import type { Service } from '../stack/model';

/** A service as it should run, and where. `place` is a key that tells targets apart. */
export interface Goal {
  place: string;
  /** In the form that a release stores. */
  service: Service;
  /** Absent until it has been built or pulled. */
  image?: Image;
  buildDigest?: string;
  contents: Record<string, Contents>;
  /** Set when the goal comes from a release, which has settled where the data is. */
  data?: DataMount[];
}

/** What one target knows of one service. */
export interface Standing {
  place: string;
  name: string;
  recorded?: Revision;
  observed?: CurrentService;
  autoscales?: boolean;
  /** How long ago the live release was made. */
  ageMs?: number;
  /** `pctl stop` stopped it, and nothing has started it since. */
  stopped?: boolean;
}

/** What can change while the instances stay as they are. The image counts by its id, not its name. */
const AROUND_INSTANCES = [
  'replicas',
  'dependsOn',
  'timeoutMs',
  'rollback',
  'defaultRestart',
  'pull',
  'registry',
  'build',
  'image',
];

/** Instances on targets carry this id. If it came out differently in a later version, an upgrade would replace them all. */
export function revisionId({ service, contents }: Pick<Goal, 'service' | 'contents'>, image: Image): string {
  const files = Object.entries(contents).map(([source, { digest, writable }]) => [source, [digest, writable]]);
  return digestOf([omit({ ...service }, AROUND_INSTANCES), Object.fromEntries(files), image.id]).slice(0, 16);
}

export function goalOf(place: string, { service, buildDigest, contents }: DesiredService, image?: Image): Goal {
  const { build: _build, registry, ...stored } = service;
  const digests = Object.entries(contents).map(([source, { kind, digest, writable, unlisted }]) => [
    source,
    { kind, digest, writable, unlisted },
  ]);
  return {
    place,
    service: { ...stored, registry: registry && { url: registry.url } },
    image,
    buildDigest,
    contents: Object.fromEntries(digests),
  };
}
