import {
  type CleanUp,
  canonical,
  type DesiredService,
  type Image,
  type PrepareContext,
  quote,
} from '@pctl/core/provider';
import type { Options } from '../base/options';
import { sync } from '../cluster/objects';
import type { Scope } from '../cluster/scope';
import { pullSecretOf } from '../manifests/access';
import type { LookRequest } from '../manifests/helpers';
import { detailsOf, type ImageDetails } from '../manifests/image';
import type { ClusterRevision, ClusterService } from '../manifests/meta';
import { Builder } from './builder';
import { identityOf, pinnedOf } from './findings';
import { look } from './look';
import { platformFor } from './platform';

type Context = PrepareContext<Options>;

/** An image whose digest may still be unknown. */
type Candidate = { ref: string; id?: string; details?: unknown };

/** Finds, builds and prunes the images of one stack. A cluster has no store of images, so releases say what is known. */
export class Images {
  private readonly builder: Builder;

  constructor(private readonly scope: Scope) {
    this.builder = new Builder(scope);
  }

  /** The image of the last release, if the service still means that one. */
  private async unchanged(
    { service, buildDigest }: DesiredService<Options>,
    previous?: ClusterRevision,
  ): Promise<Image | undefined> {
    if (!previous || previous.buildDigest !== buildDigest) return undefined;
    const { built, pulledAt = 0 } = detailsOf(previous.image);
    const isSame = built
      ? previous.service.registry?.url === service.registry?.url &&
        built.platform === (await platformFor(this.scope, service, built.platform))
      : previous.image.ref === service.image &&
        previous.service.container.platform === service.container.platform &&
        (typeof service.pull !== 'number' || Date.now() - pulledAt < service.pull);
    return isSame ? previous.image : undefined;
  }

  private async hasNewLogin(service: ClusterService): Promise<boolean> {
    const wanted = pullSecretOf(service);
    const live = wanted && (await this.scope.api.get('Secret', wanted.metadata.name));
    return canonical(live?.data) !== canonical(wanted?.data);
  }

  /** Another user has to be looked up in the image, and another login tried. */
  async find(wanted: DesiredService<Options>, previous?: ClusterRevision): Promise<Image | undefined> {
    const who = (service?: ClusterService): string => canonical([service?.container.user, service?.container.groupAdd]);
    if (who(wanted.service) !== who(previous?.service) || (await this.hasNewLogin(wanted.service))) return undefined;
    return this.unchanged(wanted, previous);
  }

  private async candidate(wanted: DesiredService<Options>, context: Context): Promise<Candidate> {
    const { service, buildDigest } = wanted;
    const same = await this.unchanged(wanted, context.previous);
    if (same && !context.pull && !context.rebuild) return same;
    if (!buildDigest) return { ref: service.image as string };
    const platform = await platformFor(this.scope, service, detailsOf(context.previous?.image).built?.platform);
    const { ref, digest, built } = await this.builder.provide(wanted, platform, context);
    return { ref, id: digest, details: { pinned: `${ref}@${digest}`, built } };
  }

  private async pullPolicyOf(
    service: ClusterService,
    { id }: Candidate,
    context: Context,
  ): Promise<LookRequest['pullPolicy']> {
    if (service.pull === 'never' && !service.build) return 'Never';
    const wantsNewer = !id && (context.pull || typeof service.pull === 'number');
    return wantsNewer || (await this.hasNewLogin(service)) ? 'Always' : id ? 'IfNotPresent' : undefined;
  }

  async prepare(wanted: DesiredService<Options>, context: Context): Promise<Image> {
    if (context.image) return context.image;
    const { service } = wanted;
    const candidate = await this.candidate(wanted, context);
    const { ref } = candidate;
    const known = (candidate.details ?? {}) as ImageDetails;
    const pullPolicy = await this.pullPolicyOf(service, candidate, context);
    const platform = known.built?.platform ?? service.container.platform;
    const found = await look(this.scope, service, { image: known.pinned ?? ref, pullPolicy, platform }, context);
    const login = pullSecretOf(service);
    if (login) await sync(this.scope, login);
    const details: ImageDetails = {
      ...(candidate.id ? known : { pinned: pullPolicy === 'Never' ? undefined : pinnedOf(ref, found.imageId) }),
      pulledAt: typeof service.pull === 'number' ? (known.pulledAt ?? Date.now()) : undefined,
      shell: found.shell,
      volumes: found.volumes,
      ...identityOf(found, service.container, ref),
    };
    return { ref, id: candidate.id ?? found.imageId.replace(/.*@/, ''), details };
  }

  async obstacleTo(revision: ClusterRevision): Promise<string | undefined> {
    const { ref, id } = revision.image;
    const isGone = await this.scope.once(`is gone ${ref} ${id}`, () => this.builder.isGone(revision));
    return isGone
      ? `The image ${ref} of that release is gone from its registry; deploy that commit with --build`
      : undefined;
  }

  async prune(request: CleanUp<Options>): Promise<void> {
    const { kept, dropped } = request;
    const { report } = this.scope.context;
    const built = new Map(dropped.filter(({ buildDigest }) => buildDigest).map(({ image }) => [image.ref, image]));
    for (const { image } of kept) built.delete(image.ref);
    // An account that may push and not delete must still be able to finish a destroy.
    for (const image of built.values())
      await this.builder.forget(image).catch((error: unknown) => report(`image kept. ${quote(error)}`));
    await this.builder.prune(request).catch((error: unknown) => report(`images on this machine kept. ${quote(error)}`));
  }

  close(): Promise<void> {
    return this.builder.close();
  }
}
