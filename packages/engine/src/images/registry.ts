import { isPctlError, PctlError } from '@pctl/core/provider';
import { dockerWords } from '../base/docker-words';
import { diskFull, reasonOf, statusOf } from '../base/errors';
import { redact, throttle } from '../base/progress';
import { unlessStalled } from '../base/stall';
import type { Engine, Login, Work } from '../base/types';
import { get } from '../connection/get';
import { type Credentials, type Found, findCredentials } from './credentials';
import { imageMissing } from './inspect';
import { layerTally, messagesOf } from './messages';
import { dockerHub, parseReference } from './reference';

type Access = Work & { login?: Login };
type Pull = Access & { platform?: string };
type Action = 'pull' | 'push' | 'look up';

export async function pullImage(engine: Engine, ref: string, options: Pull = {}): Promise<void> {
  const { name, version } = parseReference(ref);
  await withRegistry(engine, ref, 'pull', options, async (credentials, abortSignal, advanced) => {
    const request = { fromImage: name, tag: version, platform: options.platform, abortSignal };
    await follow(await engine.api.createImage(credentials, request), 'pulling', /^Status: /, options, advanced);
  });
}

export async function pushImage(engine: Engine, ref: string, options: Access = {}): Promise<void> {
  const { name, version } = parseReference(ref);
  await withRegistry(engine, ref, 'push', options, async (credentials, abortSignal, advanced) => {
    // Even an open registry needs the header, so empty credentials are sent too.
    const request = { tag: version, authconfig: credentials as Login, abortSignal };
    await follow(await engine.api.getImage(name).push(request), 'pushing', /digest: \w+:/, options, advanced);
  });
}

/** The digest that the registry has for a tag, as the engine sees it, or nothing if the tag is absent. */
export async function registryDigest(engine: Engine, ref: string, options: Access = {}): Promise<string | undefined> {
  return withRegistry(engine, ref, 'look up', options, async (credentials, abortSignal) => {
    const request = { authconfig: credentials, abortSignal };
    try {
      const found = await get<{ Descriptor: { digest: string } }>(engine, `/distribution/${ref}/json`, request);
      return found.Descriptor.digest;
    } catch (error) {
      if (statusOf(error) === 404 || dockerWords.notInRegistry.test(reasonOf(error))) return undefined;
      throw error;
    }
  });
}

async function follow(
  stream: NodeJS.ReadableStream,
  verb: string,
  last: RegExp,
  work: Work,
  advanced: () => void,
): Promise<void> {
  const progress = throttle(work);
  const tally = layerTally(verb);
  const latest = new Map<string | undefined, string>();
  let finished = false;
  try {
    for await (const message of messagesOf(stream)) {
      // The containerd image store repeats what it last said of a layer, also while nothing moves.
      const state = `${message.status} ${message.progressDetail?.current}`;
      if (latest.get(message.id) !== state) advanced();
      latest.set(message.id, state);
      finished ||= last.test(message.status ?? '');
      progress.report(tally(message));
    }
  } finally {
    progress.stop();
  }
  if (!finished) throw new Error('the engine stopped before the end');
}

async function withRegistry<T>(
  engine: Engine,
  ref: string,
  action: Action,
  { login, signal }: Access,
  use: (credentials: Credentials, signal: AbortSignal, advanced: () => void) => Promise<T>,
): Promise<T> {
  const { registry } = parseReference(ref);
  const found = await findCredentials(registry, engine.environment(), login, signal);
  const suspect = `that ${engine.description} can reach ${registry}`;
  try {
    const kind = action === 'look up' ? 'lookup' : 'registry';
    const watched = { kind, subject: `The attempt to ${action} ${ref}`, suspect, signal } as const;
    return await unlessStalled(engine, watched, (watching, advanced) => use(found.credentials, watching, advanced));
  } catch (error) {
    signal?.throwIfAborted();
    if (isPctlError(error)) throw error;
    const { password, identitytoken, registrytoken } = found.credentials;
    const reason = reasonOf(error);
    if (action === 'pull' && dockerWords.noSpace.test(reason)) throw diskFull(engine.description);
    if (action === 'push' && dockerWords.notOnEngine.test(reason)) throw imageMissing(engine, ref);
    const shown = redact(reason, [password, identitytoken, registrytoken]);
    const advice = advise(reason, action, registry, login ? undefined : found);
    const detail = advice ? `: ${advice}` : ` (${shown}); check ${suspect} and try again`;
    throw new PctlError('failed', `Cannot ${action} ${ref}${detail}.`, { cause: new Error(shown) });
  }
}

/** `usersOwn` is absent if the caller gave a login. */
function advise(reason: string, action: Action, registry: string, usersOwn?: Found): string | undefined {
  if (dockerWords.otherPlatform.test(reason))
    return 'it is not published for this platform; choose another image or set "platform"';
  if (dockerWords.rateLimited.test(reason)) return `${registry} is limiting requests; log in to it, or try again later`;
  if (dockerWords.notInRegistry.test(reason))
    return `${registry} has no such ${action === 'push' ? 'repository; create it first' : 'image; check the name and the tag'}`;
  if (!dockerWords.accessDenied.test(reason)) return undefined;
  const denied = `${registry} denied access; check the name, and`;
  if (!usersOwn) return `${denied} the login given for it`;
  if (usersOwn.trouble) return `${denied} repair the credential helper (${usersOwn.trouble})`;
  return `${denied} run "docker login${registry === dockerHub ? '' : ` ${registry}`}"`;
}
