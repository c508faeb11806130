import { posix } from 'node:path';
import type { DesiredService } from '../contract/revision';
import type { Work } from '../contract/rollout';
import { type BuildInputs, contextsOf } from '../inputs/build-inputs';
import { digestBuild } from '../inputs/digest-builds';
import type { Checkout } from '../inputs/git';
import type { LocalService } from '../inputs/local-service';
import { SharedScratch } from '../inputs/scratch';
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
  private readonly scratch: SharedScratch;

  constructor(
    private readonly inputs: ReadonlyMap<string, LocalService>,
    private readonly checkout: Checkout,
  ) {
    this.scratch = new SharedScratch(checkout.env);
  }

  /** Builds that get the same files share a copy, which goes when the last of them ends. */
  use<Result>(build: BuildInputs, work: Work, run: (snapshot: Snapshot) => Promise<Result>): Promise<Result> {
    adviseOn(build, work);
    work.progress('reading the build context');
    return this.scratch.lend(async (borrow) => run(await takeSnapshot(build, borrow, this.checkout)));
  }

  /** The service as it is built from the copy, whose digest it takes. Its bases must have been prepared. */
  desiredFrom(input: LocalService, { paths, inputs }: Snapshot): DesiredService {
    digestBuild(input, inputs, this.inputs);
    const { service } = input;
    const contexts = service.build?.contexts && { ...service.build.contexts, ...paths.contexts };
    return { ...input, service: { ...service, build: { ...service.build, ...paths, contexts } } };
  }
}
