import { type Image, type PrepareContext, parsePort, type Wanted } from '@pctl/core';
import {
  buildImage,
  connectEngine,
  type Engine,
  healthCommandOf,
  inspectImage,
  type Login,
  pullImage,
  pushImage,
  registryDigest,
  registryHostOf,
} from '@pctl/engine';
import { type Built, builtRef, detailsOf } from '../manifests/image';
import type { ClusterService } from '../manifests/meta';
import type { Options } from '../options';
import type { Scope } from '../target/scope';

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

  private async tag(id: string, ref: string): Promise<void> {
    const [, repo = ref, tag = 'latest'] = /^(.*?)(?::([^:/]+))?$/.exec(ref) ?? [];
    await (await this.connect()).docker.getImage(id).tag({ repo, tag });
  }

  private async build(service: ClusterService, ref: string, platform: string, context: Context): Promise<string> {
    const engine = await this.connect();
    const contexts = { ...service.build?.contexts };
    for (const [name, base] of Object.entries(context.bases)) {
      const other = context.services.find((each) => each.name === name) ?? service;
      const local = await inspectImage(engine, base.ref);
      if (!local || local.Id !== detailsOf(base).built?.id) await this.fetch(other, base.ref, platform, context);
      if (other !== service && other.image) await this.tag(base.ref, other.image);
      for (const key of Object.keys(contexts))
        if (contexts[key] === `service:${name}`) contexts[key] = `docker-image://${base.ref}`;
    }
    const login = await this.loginOf(service);
    return buildImage(
      engine,
      { ...service.build, contexts },
      {
        signal: context.signal,
        onProgress: context.progress,
        dir: this.scope.context.dir,
        tags: [ref],
        platform: platform === engine.platform ? undefined : platform,
        // The builder cannot pull a base that exists only here.
        pull: context.pull && Object.keys(context.bases).length === 0,
        login: login && { ...login, registry: registryHostOf(ref) },
      },
    );
  }

  private async publish(service: ClusterService, usual: string, platform: string, context: Context): Promise<Pushed> {
    const { cloud, flavour } = this.scope;
    const { url = '' } = service.registry ?? {};
    const engine = await this.connect();
    if (flavour.ownsRegistry?.(url)) await cloud?.registry.ensure(url);
    const access = { signal: context.signal, onProgress: context.progress, login: await this.loginOf(service) };
    const describe = async (ref: string, digest: string): Promise<Pushed> => {
      const pinned = `${url}@${digest}`;
      if (!(await inspectImage(engine, pinned))) await this.fetch(service, pinned, platform, context);
      return { ref, digest, built: builtOf((await inspectImage(engine, pinned)) as Info, platform) };
    };

    const digest = await registryDigest(engine, usual, access);
    const there = digest ? await describe(usual, digest) : undefined;
    if (there && !context.rebuild && !context.pull) return there;
    const id = await this.build(service, usual, platform, context);
    if (id === there?.built.id) return there;
    // A tag is never moved: earlier releases run what it names, and the registry may forbid it.
    const ref = there ? `${usual}-${id.replace('sha256:', '').slice(0, 12)}` : usual;
    await this.tag(id, ref);
    const known = there && (await registryDigest(engine, ref, access));
    if (!known) await pushImage(engine, ref, access);
    const pushed = known ?? (await registryDigest(engine, ref, access));
    if (!pushed) throw this.scope.error(`${ref} was pushed, but its registry does not have it`);
    return describe(ref, pushed);
  }

  provide(wanted: Wanted<Options>, platform: string, context: Context): Promise<Pushed> {
    const { cloud, flavour, context: connection } = this.scope;
    const guest = cloud?.registry.guest?.(wanted.service.registry?.url ?? '');
    const ref = builtRef(wanted, platform, flavour, { ...connection.address, ...(guest && { guest }) });
    return this.scope.once(`build ${ref}`, () => this.publish(wanted.service, ref, platform, context));
  }

  /** Of registries, only the cloud's own loses the tag, since only there is that this deployment's alone. */
  async forget({ ref, id }: Image): Promise<void> {
    const { cloud, flavour } = this.scope;
    const [url, tag] = [ref.slice(0, ref.lastIndexOf(':')), ref.slice(ref.lastIndexOf(':') + 1)];
    if (flavour.ownsRegistry?.(url)) await cloud?.registry.deleteTag(url, tag);
    // A machine that only destroys needs no Docker, and the local copy may be gone or in use.
    await this.removeLocal(ref, `${url}@${id}`).catch(() => undefined);
  }

  /** An image that was fetched by its digest has that for a name of its own. */
  private async removeLocal(ref: string, pinned: string): Promise<void> {
    const engine = await this.connect();
    if (await inspectImage(engine, ref)) await engine.docker.getImage(ref).remove();
    const left = await inspectImage(engine, pinned);
    if (left && !left.RepoTags?.some((name) => !name.includes('@'))) await engine.docker.getImage(pinned).remove();
  }

  async close(): Promise<void> {
    await (await this.engine?.catch(() => undefined))?.close();
  }
}
