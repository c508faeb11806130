import { type CleanUp, type DesiredService, type Image, type PrepareContext, parsePort } from '@pctl/core/provider';
import {
  buildImage,
  connectEngine,
  type Engine,
  type Held,
  Holds,
  healthCommandOf,
  inspectImage,
  type Login,
  pullImage,
  pushImage,
  registryDigest,
  registryHostOf,
  tagImage,
} from '@pctl/engine';
import type { Options } from '../base/options';
import type { Scope } from '../cluster/scope';
import { type Built, builtRef, detailsOf } from '../manifests/image';
import type { ClusterRevision, ClusterService } from '../manifests/meta';

type Context = PrepareContext<Options>;
type Info = NonNullable<Awaited<ReturnType<typeof inspectImage>>>;

export interface Pushed {
  ref: string;
  digest: string;
  built: Built;
}

function builtOf({ Id, Config }: Info, platform: string): Built {
  const { Interval, Timeout, StartPeriod, Retries } = Config.Healthcheck ?? {};
  const ms = (nanoseconds: number | undefined): number | undefined => (nanoseconds ? nanoseconds / 1e6 : undefined);
  const command = healthCommandOf(Config);
  return {
    id: Id,
    platform,
    entrypoint: [Config.Entrypoint ?? []].flat(),
    command: Config.Cmd ?? [],
    exposed: Object.keys(Config.ExposedPorts ?? {}).flatMap((port) => parsePort(port) ?? []),
    health: command && {
      command,
      intervalMs: ms(Interval),
      timeoutMs: ms(Timeout),
      startPeriodMs: ms(StartPeriod),
      retries: Retries,
    },
  };
}

function heldOf({ image, service }: ClusterRevision): Held[] {
  const { built } = detailsOf(image);
  return built ? [{ id: built.id, ref: image.ref, built: true, alias: service.image }] : [];
}

/** Builds on the user's own Docker, and pushes to where the nodes can pull. */
export class Builder {
  private engine?: Promise<Engine>;

  constructor(private readonly scope: Scope) {}

  private connect(): Promise<Engine> {
    const { env, cwd, signal } = this.scope.context;
    this.engine ??= connectEngine({ env, cwd, signal });
    return this.engine;
  }

  private async loginOf({ registry }: ClusterService): Promise<Login | undefined> {
    const { cloud, flavour } = this.scope;
    const { url = '', username, password } = registry ?? {};
    if (cloud && flavour.ownsRegistry?.(url)) return cloud.registry.login(url);
    return username && password ? { username, password } : undefined;
  }

  private async fetch(service: ClusterService, ref: string, platform: string, context: Context): Promise<void> {
    const access = { signal: context.signal, onProgress: context.progress, login: await this.loginOf(service) };
    await pullImage(await this.connect(), ref, { ...access, platform });
  }

  private async holds(): Promise<Holds> {
    const { api, stack } = this.scope;
    return Holds.onBuilder(await this.connect(), stack, `${api.connection.server} ${api.namespace}`);
  }

  private async build(service: ClusterService, ref: string, platform: string, context: Context): Promise<string> {
    const holds = await this.holds();
    const { engine } = holds;
    const contexts = { ...service.build?.contexts };
    for (const [name, base] of Object.entries(context.bases)) {
      const other = context.services.find((each) => each.name === name) ?? service;
      const local = await inspectImage(engine, base.ref);
      if (!local || local.Id !== detailsOf(base).built?.id) {
        await this.fetch(other, base.ref, platform, context);
        await holds.reserve(name, base.ref);
      }
      if (other !== service && other.image) await tagImage(engine, base.ref, other.image);
      for (const key of Object.keys(contexts))
        if (contexts[key] === `service:${name}`) contexts[key] = `docker-image://${base.ref}`;
    }
    const login = await this.loginOf(service);
    // The hold comes with the image, so that a run that is killed leaves nothing that no clean-up finds.
    const pending = holds.pendingTag(service.name);
    const id = await buildImage(
      engine,
      { ...service.build, contexts },
      {
        signal: context.signal,
        onProgress: context.progress,
        dir: this.scope.context.dir,
        tags: [pending, ref],
        platform: platform === engine.platform ? undefined : platform,
        // The builder cannot pull a base that exists only here.
        pull: context.pull && Object.keys(context.bases).length === 0,
        login: login && { ...login, registry: registryHostOf(ref) },
      },
    );
    await holds.reserve(service.name, id, pending);
    return id;
  }

  private async publish(service: ClusterService, usual: string, platform: string, context: Context): Promise<Pushed> {
    const { cloud, flavour } = this.scope;
    const { url = '' } = service.registry ?? {};
    const engine = await this.connect();
    if (flavour.ownsRegistry?.(url)) await cloud?.registry.ensure(url);
    const access = { signal: context.signal, onProgress: context.progress, login: await this.loginOf(service) };
    const describe = async (ref: string, digest: string): Promise<Pushed> => {
      const pinned = `${url}@${digest}`;
      if (!(await inspectImage(engine, pinned))) {
        await this.fetch(service, pinned, platform, context);
        await (await this.holds()).reserve(service.name, pinned);
      }
      return { ref, digest, built: builtOf((await inspectImage(engine, pinned)) as Info, platform) };
    };

    const digest = await registryDigest(engine, usual, access);
    const there = digest ? await describe(usual, digest) : undefined;
    if (there && !context.rebuild && !context.pull) return there;
    const id = await this.build(service, usual, platform, context);
    if (id === there?.built.id) return there;
    // A tag is never moved: earlier releases run what it names, and the registry may forbid it.
    const ref = there ? `${usual}-${id.replace('sha256:', '').slice(0, 12)}` : usual;
    await tagImage(engine, id, ref);
    const known = there && (await registryDigest(engine, ref, access));
    if (!known) await pushImage(engine, ref, access);
    const pushed = known ?? (await registryDigest(engine, ref, access));
    if (!pushed) throw this.scope.error(`${ref} was pushed, but its registry does not have it`);
    return describe(ref, pushed);
  }

  provide(wanted: DesiredService<Options>, platform: string, context: Context): Promise<Pushed> {
    const { cloud, flavour, context: connection } = this.scope;
    const guest = cloud?.registry.guest?.(wanted.service.registry?.url ?? '');
    const ref = builtRef(wanted, platform, flavour, { ...connection.address, ...(guest && { guest }) });
    return this.scope.once(`build ${ref}`, () => this.publish(wanted.service, ref, platform, context));
  }

  /** Of registries, only the cloud's own loses the tag, since only there is that this deployment's alone. */
  async forget({ ref }: Image): Promise<void> {
    const { cloud, flavour } = this.scope;
    const [url, tag] = [ref.slice(0, ref.lastIndexOf(':')), ref.slice(ref.lastIndexOf(':') + 1)];
    if (flavour.ownsRegistry?.(url)) await cloud?.registry.deleteTag(url, tag);
  }

  /** Removes this machine's copies of the images that no kept release needs. */
  async prune(request: CleanUp<Options>): Promise<void> {
    const [kept, dropped] = [request.kept.flatMap(heldOf), request.dropped.flatMap(heldOf)];
    // A first deploy that failed has left no revision to tell a destroy of its builds.
    if (request.kept.length > 0 && !this.engine && kept.length + dropped.length === 0) return;
    // A machine that only destroys needs no Docker.
    const holds = await this.holds().catch(() => undefined);
    await holds?.keepOnly(kept, dropped);
  }

  /** False unless the registry says so: the nodes may reach it, or have a login, where this machine has not. */
  async isGone({ service, image }: ClusterRevision): Promise<boolean> {
    const { built, pinned } = detailsOf(image);
    if (!built || !pinned) return false;
    const { signal } = this.scope.context;
    try {
      const access = { signal, login: await this.loginOf(service) };
      return !(await registryDigest(await this.connect(), `${service.registry?.url}@${image.id}`, access));
    } catch {
      signal.throwIfAborted();
      return false;
    }
  }

  async close(): Promise<void> {
    await (await this.engine?.catch(() => undefined))?.close();
  }
}
