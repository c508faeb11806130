import { sortByNeeds } from '../stack/graph';
import type { BuildInputs } from './build-inputs';
import { hasChangedSince, isWide, manifestOf, narrowManifestOf, type PastRelease } from './build-manifest';
import type { LocalService } from './local-service';
import { digestManifest, type Manifest } from './manifest';

type Inputs = ReadonlyMap<string, LocalService>;

function withBases(manifest: Manifest, { bases }: LocalService, inputs: Inputs): Manifest {
  const images = bases.map((base) => [`the image of ${base}`, inputs.get(base)?.buildDigest ?? ''] as const);
  return images.length > 0 ? new Map([...manifest, ...images]) : manifest;
}

function assign(input: LocalService, manifest: Manifest, digest = digestManifest(manifest)): void {
  input.buildDigest = digest;
  input.hasNarrowDigest = false;
  input.manifests.set(digest, manifest);
}

/** The services that are built, each after those that it starts from. */
function inOrder(inputs: Inputs): [LocalService, BuildInputs][] {
  const { order } = sortByNeeds(new Map([...inputs].map(([name, { bases }]) => [name, bases])));
  return order.flatMap((name): [LocalService, BuildInputs][] => {
    const input = inputs.get(name);
    return input?.build ? [[input, input.build]] : [];
  });
}

/** Gives a service the digest of these files, on top of the images that its bases have now. */
export function digestBuild(input: LocalService, build: BuildInputs, inputs: Inputs): void {
  assign(input, withBases(manifestOf(build), input, inputs));
}

export function digestBuilds(inputs: Inputs): void {
  const done = new Map<BuildInputs, LocalService>();
  for (const [input, build] of inOrder(inputs)) {
    const { buildDigest, manifests } = (input.bases.length === 0 && done.get(build)) || {};
    const manifest = buildDigest && manifests?.get(buildDigest);
    if (manifest) assign(input, manifest, buildDigest);
    else digestBuild(input, build, inputs);
    if (input.bases.length === 0) done.set(build, input);
  }
}

/**
 * Lets a live image keep a digest that was made from the narrow manifest, until something changes that its build can
 * see. So upgrading pctl builds nothing. `releasesOf` gives the kept releases of a service's target, oldest first.
 */
export function keepNarrowDigests(inputs: Inputs, releasesOf: (service: string) => PastRelease[]): void {
  const built = inOrder(inputs);
  if (!built.some(([, build]) => isWide(build))) return;
  digestBuilds(inputs);
  for (const [input, build] of built) {
    const { name } = input.service;
    const digestIn = (release: PastRelease): string | undefined =>
      release.revisions.find(({ service, wideDigest }) => service.name === name && !wideDigest)?.buildDigest;
    if (input.bases.length > 0) digestBuild(input, build, inputs);
    const releases = releasesOf(name);
    const live = releases.at(-1);
    if (!live || !digestIn(live) || digestIn(live) === input.buildDigest) continue;
    const narrow = withBases(narrowManifestOf(build), input, inputs);
    const digest = digestManifest(narrow);
    if (digestIn(live) !== digest) continue;
    const first = releases.find((release) => digestIn(release) === digest) ?? live;
    if (hasChangedSince(build, first, live)) continue;
    assign(input, narrow, digest);
    input.hasNarrowDigest = true;
  }
}
