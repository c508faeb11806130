import type { PrepareContext } from '@pctl/core/provider';
import {
  buildImage,
  connectEngine,
  type Held,
  Holds,
  inspectImage,
  pullImage,
  pushImage,
  registryHostOf,
  tagImage,
  transferImage,
} from '@pctl/engine';
import type { Host, Service } from '../base/host';
import type { DockerOptions } from '../base/options';
import { loginOf } from './details';

type Context = PrepareContext<DockerOptions>;

/** Builds on the user's own engine, and on the server only if there is none. It keeps the images of the kept releases. */
export class Builder {
  private connection?: Promise<Holds>;

  constructor(
    private readonly host: Host,
    private readonly onTarget: Holds,
    private readonly signal: AbortSignal,
  ) {}

  private connect(): Promise<Holds> {
    const { stack, address, engine, env, cwd } = this.host;
    const server = engine.description.replace(/^.*@/, '');
    this.connection ??=
      address.host === 'local'
        ? Promise.resolve(this.onTarget)
        : connectEngine({ env, cwd, signal: this.signal }).then(
            (own) => Holds.onBuilder(own, stack, server),
            () => this.onTarget,
          );
    return this.connection;
  }

  /** What this machine holds, if it has an engine besides the target's. */
  async separate(): Promise<Holds | undefined> {
    const holds = await this.connect();
    return holds === this.onTarget ? undefined : holds;
  }

  /** Gives the builder the images that a build starts from, and returns the additional contexts that name them. */
  private async supplyBases(service: Service, holds: Holds, context: Context): Promise<Record<string, string>> {
    const { engine } = this.host;
    const contexts = { ...service.build?.contexts };
    for (const [name, base] of Object.entries(context.bases)) {
      if (!(await inspectImage(holds.engine, base.ref))) {
        // A prune takes its tags from an image that is in use, all but one.
        await tagImage(engine, (await this.onTarget.find(base))?.Id ?? base.id, base.ref);
        await transferImage(engine, holds.engine, base.ref, { signal: context.signal, onProgress: context.progress });
        if (holds !== this.onTarget) await holds.reserve(name, base.ref);
      }
      const alias = context.services.find((other) => other.name === name)?.image;
      if (alias) await tagImage(holds.engine, base.ref, alias);
      for (const key of Object.keys(contexts))
        if (contexts[key] === `service:${name}`) contexts[key] = `docker-image://${base.ref}`;
    }
    return contexts;
  }

  /** Builds a service's image, and gets it to the target under `ref`. */
  async provide(service: Service, ref: string, context: Context): Promise<void> {
    const { engine, dir } = this.host;
    const holds = await this.connect();
    const builder = holds.engine;
    const work = { signal: context.signal, onProgress: context.progress };
    const login = loginOf(service, ref);
    const contexts = await this.supplyBases(service, holds, context);
    // The hold comes with the image, so that a run that is killed leaves nothing that no clean-up finds.
    const pending = holds.pendingTag(service.name);
    const id = await buildImage(
      builder,
      { ...service.build, contexts },
      {
        ...work,
        dir,
        tags: [pending, ref],
        platform: service.container.platform ?? (builder.platform === engine.platform ? undefined : engine.platform),
        // The builder cannot pull a base that exists only here.
        pull: context.pull && Object.keys(context.bases).length === 0,
        login: login && { ...login, registry: registryHostOf(ref) },
      },
    );
    await holds.reserve(service.name, id, pending);
    if (service.registry) await pushImage(builder, ref, { ...work, login });
    if (builder === engine) return;
    if (service.registry) return pullImage(engine, ref, { ...work, login, platform: service.container.platform });
    context.note('no registry for remote host, using docker save/load');
    await transferImage(builder, engine, ref, work);
  }

  async prune(kept: Held[], dropped: Held[]): Promise<void> {
    const isBuilt = ({ built }: Held): boolean => built;
    // A first deploy that failed has left no revision to tell a destroy of its builds.
    if (kept.length > 0 && !this.connection && ![...kept, ...dropped].some(isBuilt)) return;
    await (await this.separate())?.keepOnly(kept.filter(isBuilt), dropped);
  }

  async close(): Promise<void> {
    if (this.connection) await (await this.separate())?.engine.close();
  }
}
