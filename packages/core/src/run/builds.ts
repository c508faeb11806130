import { posix } from 'node:path';
import type { Work } from '../contract/provider';
import type { Wanted } from '../contract/revision';
import { type BuildInputs, contextsOf } from '../inputs/build-inputs';
import { digestBuild } from '../inputs/digest-builds';
import type { Checkout } from '../inputs/git';
import type { Input } from '../inputs/read-inputs';
import { makeScratch, removeScratch } from '../inputs/scratch';
import { type Snapshot, takeSnapshot } from '../inputs/snapshot';

function adviseOn(build: BuildInputs, work: Work): void {
  for (const { folder, written, withheld } of contextsOf(build)) {
    for (const path of written)
      work.warn(
        `the build copies ${posix.join(folder, path)}, which is mounted for writing, so every change in it makes a new image. If the image does not need it, add it to .dockerignore`,
      );
    for (const path of withheld)
      work.note(`${posix.join(folder, path)} is a database's, or cannot be read, and is left out of the build`);
  }
}

/** The copies that one run builds from, so that an image's digest is of the bytes in it, whatever is edited meanwhile. */
export class Snapshots {
  private readonly taken = new Map<BuildInputs, Promise<Snapshot>>();
  private readonly folders: string[] = [];

  constructor(
    private readonly inputs: ReadonlyMap<string, Input>,
    private readonly checkout: Checkout,
  ) {}

  private async copy(build: BuildInputs): Promise<Snapshot> {
    const folder = await makeScratch(this.checkout.env);
    this.folders.push(folder);
    return takeSnapshot(build, folder, this.checkout);
  }

  take(build: BuildInputs, work: Work): Promise<Snapshot> {
    adviseOn(build, work);
    work.progress('reading the build context');
    const snapshot = this.taken.get(build) ?? this.copy(build);
    this.taken.set(build, snapshot);
    return snapshot;
  }

  /** The service as it is built from the copy, whose digest it takes. Its bases must have been prepared. */
  wantedFrom(input: Input, { paths, inputs }: Snapshot): Wanted {
    digestBuild(input, inputs, this.inputs);
    const { service } = input;
    const contexts = service.build?.contexts && { ...service.build.contexts, ...paths.contexts };
    return { ...input, service: { ...service, build: { ...service.build, ...paths, contexts } } };
  }

  async remove(): Promise<void> {
    await Promise.all(this.folders.map(removeScratch));
  }
}
