import * as z from 'zod/mini';
import { count, filled, flag, settings, text, textMap, texts, ulimits } from './fields';

/** Paths start at the stack's folder, except `dockerfile`, which starts at the context. */
export const buildSchema = settings({
  /** A folder or a git URL. Default `.`. */
  context: filled,
  /** Default `Dockerfile`. */
  dockerfile: filled,
  dockerfileInline: text,
  args: textMap,
  target: filled,
  /** By id: a file to read, or the value itself. */
  secrets: z.record(text, settings({ file: filled, value: text })),
  /** As for `docker build --ssh`: `default` or `ID=PATH`. */
  ssh: texts,
  /** By name: a folder, a URL, `docker-image://REF` or `service:NAME`. */
  contexts: textMap,
  labels: textMap,
  /** Further names for the image. */
  tags: texts,
  cacheFrom: texts,
  cacheTo: texts,
  network: filled,
  /** `HOST:ADDRESS`. */
  extraHosts: texts,
  entitlements: texts,
  noCache: flag,
  noCacheFilter: texts,
  /** Asks the registries for newer base images at every deploy. */
  pull: flag,
  /** Bytes. */
  shmSize: count,
  ulimits,
});

export type Build = z.output<typeof buildSchema>;

/** Whether a build context names something other than a folder on this machine. */
export function isRemoteContext(context: string): boolean {
  return /^([a-z][a-z+-]*:\/\/|git@|github\.com\/|service:)/.test(context);
}

/** Whether the builder fetches a context by itself, so that only a build can tell whether it has changed. */
export function fetchesSource({ context = '.', contexts = {} }: Build): boolean {
  const isFetched = (source: string): boolean => isRemoteContext(source) && !/^(service|docker-image):/.test(source);
  return isRemoteContext(context) || Object.values(contexts).some(isFetched);
}
