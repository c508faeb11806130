import type { Build } from '@pctl/core';
import type { ComposeService } from '../parser/types';
import type { Checker } from '../validator/checker';
import { dataOf } from './storage';
import { asWritten, compact, hostEntries, limitPairs, mapValues, withValues } from './values';

function buildOf(build: NonNullable<ComposeService['build']>, here: Checker, top: Checker): Build {
  const secrets = (build.secrets ?? []).flatMap(({ source = '', target }) => {
    const data = dataOf('secrets', source, top);
    return data ? [[target || source, data.source ? { file: data.source } : { value: data.content }]] : [];
  });
  return {
    context: asWritten(build.context || '.', here.at('context')),
    ...compact<Build>({
      dockerfile: build.dockerfile,
      dockerfileInline: build.dockerfile_inline,
      args: withValues(build.args),
      target: build.target,
      secrets: Object.fromEntries(secrets),
      ssh: Object.entries(build.ssh ?? {}).map(([id, path]) =>
        path ? `${id}=${asWritten(path, here.at('ssh', id))}` : id,
      ),
      contexts: mapValues(build.additional_contexts, (context, name) =>
        asWritten(context, here.at('additional_contexts', name)),
      ),
      labels: build.labels,
      tags: build.tags,
      cacheFrom: build.cache_from,
      cacheTo: build.cache_to,
      network: build.network,
      extraHosts: hostEntries(build.extra_hosts),
      entitlements: [...new Set([...(build.entitlements ?? []), ...(build.privileged ? ['security.insecure'] : [])])],
      noCache: build.no_cache,
      noCacheFilter: build.no_cache_filter,
      pull: build.pull,
      shmSize: build.shm_size,
      ulimits: limitPairs(build.ulimits),
    }),
  };
}

function tagged(image: string): string {
  return /[:@][^/]*$/.test(image) ? image : `${image}:latest`;
}

/** By service. One that only names an image which another builds gets that build, since no registry has the image. */
export function buildsOf(top: Checker): Map<string, Build> {
  const { name: project, services } = top.project;
  const builds = new Map<string, Build>();
  const byImage = new Map<string, Build>();
  for (const [name, { build, image }] of Object.entries(services)) {
    if (!build) continue;
    const converted = buildOf(build, top.at('services', name, 'build'), top);
    builds.set(name, converted);
    for (const tag of [image || `${project}-${name}`, ...(build.tags ?? [])]) byImage.set(tagged(tag), converted);
  }
  for (const [name, { build, image, pull_policy }] of Object.entries(services)) {
    const shared = !build && image && pull_policy !== 'always' && byImage.get(tagged(image));
    if (shared) builds.set(name, structuredClone(shared));
  }
  return builds;
}
