import { type Image, PctlError, type PrepareContext, sha256 } from '@pctl/core';
import {
  buildImage,
  connectEngine,
  type Engine,
  inspectImage,
  type Login,
  pullImage,
  pushImage,
  registryHostOf,
  transferImage,
} from '@pctl/engine';
import type Dockerode from 'dockerode';
import { type Host, type Revision, type Service, unless, type Wanted } from './host';
import type { DockerOptions } from './options';

const BUILT = 'pctl-local';
/** A tag here keeps an image that a release needs from `docker image prune`, and from going when its own tag moves. */
const KEPT = 'pctl-kept';

type Context = PrepareContext<DockerOptions>;

const keptTag = (host: Host, id: string): string => `${host.stack}.${id.replace('sha256:', '').slice(0, 12)}`;

function loginOf({ registry }: Service, ref: string): Login | undefined {
  const { url = '', username, password } = registry ?? {};
  return username && password && registryHostOf(`${url}/`) === registryHostOf(ref) ? { username, password } : undefined;
}

function tag(engine: Engine, image: string, ref: string): Promise<unknown> {
  const [, repo = ref, name = 'latest'] = /^(.*?)(?::([^:/]+))?$/.exec(ref) ?? [];
  return engine.docker.getImage(image).tag({ repo, tag: name });
}

/** Finds, builds, moves and prunes the images of one stack on one engine. */
export class Images {
  private readonly known = new Map<string, Promise<Dockerode.ImageInspectInfo | undefined>>();
  private builder?: Promise<Engine>;

  constructor(private readonly host: Host) {}

  /** Services often share an image, so each is asked for once between two looks at the target. */
  inspect(ref: string): Promise<Dockerode.ImageInspectInfo | undefined> {
    if (!this.known.has(ref)) this.known.set(ref, inspectImage(this.host.engine, ref));
    return this.known.get(ref) as Promise<Dockerode.ImageInspectInfo | undefined>;
  }

  forget(): void {
    this.known.clear();
  }

  private refOf({ service, buildDigest }: Wanted): string {
    if (!buildDigest) return service.image as string;
    const platform = service.container.platform ?? this.host.engine.platform;
    return `${service.registry?.url ?? BUILT}:${sha256(`${buildDigest} ${platform}`).slice(0, 16)}`;
  }

  async find(wanted: Wanted, previous?: Revision): Promise<Image | undefined> {
    const { pull, container } = wanted.service;
    const ref = this.refOf(wanted);
    const earlier = previous?.image.ref === ref ? previous.image.id : undefined;
    // Another stack with the same files may have rebuilt under our tag, which is no reason to replace ours.
    const [first, second] = wanted.buildDigest && earlier ? [earlier, ref] : [ref, earlier];
    const found = (await this.inspect(first)) ?? (second === undefined ? undefined : await this.inspect(second));
    const architecture = container.platform?.split('/')[1]?.replace('x86_64', 'amd64').replace('aarch64', 'arm64');
    if (!found || (architecture && found.Architecture !== architecture)) return undefined;
    const taggedAt = Date.parse((found as { Metadata?: { LastTagTime?: string } }).Metadata?.LastTagTime ?? '');
    return typeof pull === 'number' && !(Date.now() - taggedAt < pull) ? undefined : { ref, id: found.Id };
  }

  /** Images are built on the user's own engine, and on the server only if there is none. */
  private connectBuilder(): Promise<Engine> {
    const { address, engine, env, cwd } = this.host;
    this.builder ??=
      address.host === 'local' ? Promise.resolve(engine) : connectEngine({ env, cwd }).catch(() => engine);
    return this.builder;
  }

  private async build({ service }: Wanted, ref: string, context: Context): Promise<void> {
    const { engine, dir } = this.host;
    const builder = await this.connectBuilder();
    const work = { signal: context.signal, onProgress: context.progress };
    const login = loginOf(service, ref);
    const contexts = { ...service.build?.contexts };
    for (const [name, base] of Object.entries(context.bases)) {
      if (!(await inspectImage(builder, base.ref))) await transferImage(engine, builder, base.ref, work);
      const alias = context.services.find((other) => other.name === name)?.image;
      if (alias) await tag(builder, base.ref, alias);
      for (const key of Object.keys(contexts))
        if (contexts[key] === `service:${name}`) contexts[key] = `docker-image://${base.ref}`;
    }
    await buildImage(
      builder,
      { ...service.build, contexts },
      {
        ...work,
        dir,
        tags: [ref],
        platform: service.container.platform ?? (builder.platform === engine.platform ? undefined : engine.platform),
        // The builder cannot pull a base that exists only here.
        pull: context.pull && Object.keys(context.bases).length === 0,
        login: login && { ...login, registry: registryHostOf(ref) },
      },
    );
    if (service.registry) await pushImage(builder, ref, { ...work, login });
    if (builder === engine) return;
    if (service.registry) return pullImage(engine, ref, { ...work, login, platform: service.container.platform });
    context.note('no registry for remote host, using docker save/load');
    await transferImage(builder, engine, ref, work);
  }

  private async fetch(wanted: Wanted, context: Context): Promise<Image> {
    const { host } = this;
    const { service, buildDigest } = wanted;
    const ref = this.refOf(wanted);
    if (!buildDigest && service.pull === 'never') {
      throw new PctlError(
        'failed',
        `The image ${ref} is not on ${host.engine.description}, and "${service.name}" is set never to pull; load it there first`,
      );
    }
    const options = {
      signal: context.signal,
      onProgress: context.progress,
      platform: service.container.platform,
      login: loginOf(service, ref),
    };
    return host.once(`fetch ${ref} ${options.platform}`, async () => {
      await (buildDigest ? this.build(wanted, ref, context) : pullImage(host.engine, ref, options));
      const found = await inspectImage(host.engine, ref);
      if (!found)
        throw new PctlError(
          'failed',
          `The image ${ref} was removed from ${host.engine.description} during the deploy; deploy again`,
        );
      // Tagging sets the time by which `pull` knows an image's age.
      await tag(host.engine, found.Id, `${KEPT}:${keptTag(host, found.Id)}`);
      return { ref, id: found.Id };
    });
  }

  async prepare(wanted: Wanted, context: Context): Promise<Image> {
    const { host } = this;
    const { service, buildDigest } = wanted;
    const image = context.image ?? (await this.fetch(wanted, context));
    const kept = `${KEPT}:${keptTag(host, image.id)}`;
    await host.once(`keep ${image.id}`, async () => {
      if (!(await this.inspect(image.id))?.RepoTags?.includes(kept)) await tag(host.engine, image.id, kept);
    });
    if (buildDigest && service.image) await tag(host.engine, image.id, service.image);
    // An earlier run may have built it and then failed to push.
    if (buildDigest && service.registry && context.image && context.previous?.image.ref !== image.ref) {
      const work = { signal: context.signal, onProgress: context.progress, login: loginOf(service, image.ref) };
      await host.once(`push ${image.ref}`, () => pushImage(host.engine, image.ref, work));
    }
    return image;
  }

  /** Untags what no kept release needs. The engine deletes an image with its last tag, unless a container uses it. */
  async prune(kept: Revision[], dropped: Revision[]): Promise<void> {
    const { host } = this;
    const untag = (engine: Engine, ref: string): Promise<unknown> =>
      unless(engine.docker.getImage(ref).remove(), 404, 409);
    const [ids, refs] = [new Set(kept.map(({ image }) => image.id)), new Set(kept.map(({ image }) => image.ref))];
    const built = dropped.filter(({ buildDigest, image }) => buildDigest && !refs.has(image.ref));
    const held = await host.docker.listImages({ filters: { reference: [`${KEPT}:${host.stack}.${'?'.repeat(12)}`] } });
    const stale = [...held.map(({ Id }) => Id).filter((id) => !ids.has(id)), ...built.map(({ image }) => image.id)];

    for (const id of new Set(stale)) {
      const tags = (await inspectImage(host.engine, id))?.RepoTags ?? [];
      const ours = `${KEPT}:${keptTag(host, id)}`;
      const isShared = tags.some((name) => name.startsWith(`${KEPT}:`) && name !== ours);
      const names = built.flatMap(({ image, service }) =>
        ids.has(id) || !service.image ? image.ref : [image.ref, service.image, `${service.image}:latest`],
      );
      const made = tags.filter((name) => (names.includes(name) || name.startsWith(`${BUILT}:`)) && !refs.has(name));
      for (const name of [...(isShared ? [] : made), ...(ids.has(id) ? [] : [ours])]) await untag(host.engine, name);
    }
    const builder = await this.builder;
    if (!builder || builder === host.engine) return;
    for (const { image } of built) {
      const tags = (await inspectImage(builder, image.ref))?.RepoTags;
      if (tags && !tags.some((name) => name.startsWith(`${KEPT}:`))) await untag(builder, image.ref);
    }
  }

  async close(): Promise<void> {
    const builder = await this.builder;
    if (builder !== this.host.engine) await builder?.close();
  }
}
