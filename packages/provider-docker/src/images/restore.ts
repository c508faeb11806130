import { isPctlError, messageOf, PctlError, type Work } from '@pctl/core/provider';
import {
  contentsOf,
  type Holds,
  inspectImage,
  pullImage,
  registryDigest,
  tagImage,
  transferImage,
  untagImage,
} from '@pctl/engine';
import type { Host, Revision } from '../base/host';
import type { Builder } from './builder';
import { detailsOf, heldOf, loginOf } from './details';

/** The name by which a registry may still have a revision's image. Where no digest was recorded, that is its tag. */
function registryNameOf({ image, service, buildDigest }: Revision): string | undefined {
  const isOffline = buildDigest ? !service.registry : service.pull === 'never';
  return isOffline ? undefined : (detailsOf(image).pinned ?? image.ref);
}

/** Brings a release's image back to a target that has lost it: from this machine, else from its registry. */
export class Restorer {
  constructor(
    private readonly host: Host,
    private readonly holds: Holds,
    private readonly builder: Builder,
  ) {}

  private async copyHere(revision: Revision): Promise<{ holds: Holds; id: string } | undefined> {
    const { image, buildDigest } = revision;
    const holds = buildDigest ? await this.builder.separate() : undefined;
    if (!holds) return undefined;
    const copy =
      (await holds.find(heldOf(revision))) ?? (image.details ? undefined : await inspectImage(holds.engine, image.ref));
    return copy && { holds, id: copy.Id };
  }

  private gone(revision: Revision, why?: string): string {
    const start = `The image ${revision.image.ref} of that release is gone from ${this.host.engine.description}`;
    if (why) return `${start}. ${why}`;
    if (!revision.buildDigest) return `${start}, and is never to be pulled; load it there again`;
    const remedy = this.host.address.host === 'local' ? 'Deploy' : 'Run this where it was built, or deploy';
    return `${start}, and this machine has no copy. ${remedy} that commit again. With a "registry", built images outlast a prune`;
  }

  async obstacleTo(revision: Revision, signal: AbortSignal): Promise<string | undefined> {
    if (await this.copyHere(revision)) return undefined;
    const name = registryNameOf(revision);
    if (!name) return this.gone(revision);
    try {
      const access = { login: loginOf(revision.service, name), signal };
      const digest = await registryDigest(this.host.engine, name, access);
      return digest ? undefined : this.gone(revision, 'Its registry no longer has it either');
    } catch (error) {
      if (!isPctlError(error) || error.code !== 'failed') throw error;
      return this.gone(revision, error.message);
    }
  }

  /** Holds what has arrived under `name` as the revision's image, if that is what it is. */
  private async accept({ image, buildDigest }: Revision, name: string): Promise<boolean> {
    const { engine } = this.host;
    const arrived = await inspectImage(engine, name);
    if (!arrived || (arrived.Id !== image.id && contentsOf(arrived) !== detailsOf(image).contents)) return false;
    await tagImage(engine, arrived.Id, this.holds.tagOf(image.id));
    if (buildDigest && !(await inspectImage(engine, image.ref))) await tagImage(engine, arrived.Id, image.ref);
    return true;
  }

  private async send(revision: Revision, work: Work): Promise<boolean> {
    const { engine } = this.host;
    const copy = await this.copyHere(revision);
    if (!copy) return false;
    // Its own tag may since have gone to another image, on either side.
    const name = copy.holds.tagOf(revision.image.id);
    await tagImage(copy.holds.engine, copy.id, name);
    await transferImage(copy.holds.engine, engine, name, { signal: work.signal, onProgress: work.progress });
    const isSame = await this.accept(revision, name);
    await untagImage(engine, name);
    return isSame;
  }

  private async pull(revision: Revision, name: string, work: Work): Promise<boolean> {
    const { engine } = this.host;
    const { service } = revision;
    const before = await inspectImage(engine, name);
    const access = { signal: work.signal, onProgress: work.progress, login: loginOf(service, name) };
    await pullImage(engine, name, { ...access, platform: service.container.platform });
    if (await this.accept(revision, name)) return true;
    // The tag has moved in the registry. Left so here, it would make the next deploy an upgrade that nobody asked for.
    await untagImage(engine, name);
    if (before) await tagImage(engine, before.Id, name);
    return false;
  }

  async restore(revision: Revision, work: Work): Promise<void> {
    if (await this.send(revision, work)) return;
    const name = registryNameOf(revision);
    if (!name) throw new PctlError('refused', this.gone(revision));
    const isBack = await this.pull(revision, name, work).catch((cause: unknown) => {
      if (!isPctlError(cause) || cause.code !== 'failed') throw cause;
      throw new PctlError('refused', this.gone(revision, messageOf(cause)), { cause });
    });
    if (!isBack) throw new PctlError('refused', this.gone(revision, 'Its registry now has another under that tag'));
  }
}
