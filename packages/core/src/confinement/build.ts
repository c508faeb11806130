import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { MAX_FILE_BYTES } from '../base/text';
import { dockerfilePaths, impliedPaths } from '../dockerfile/files';
import { type Build, isRemoteContext } from '../stack/build';
import { NAME } from '../stack/fields';
import { type Confinement, isConfined } from './paths';
import { type Refuse, refusals } from './refusals';

/** Build arguments travel in the environment of the docker command, and so of the credential helpers that it starts. */
const STEERS_THE_HOST = new RegExp(
  `^(${[
    'PATH|HOME|ENV|BASH_ENV|BASH_FUNC_.*|SHELLOPTS|GCONV_PATH|LD_.*|DYLD_.*|XDG_.*|DBUS_.*|GNUPGHOME',
    'PYTHON(PATH|HOME|WARNINGS|USERBASE|BREAKPOINT)|GIT_(CONFIG|SSH|EXEC|DIR|ASKPASS).*|SSH_(AUTH_SOCK|ASKPASS)',
    'DOCKER_(CONFIG|HOST|CONTEXT)|CLOUDSDK_.*|GOOGLE_APPLICATION_CREDENTIALS|.*_CA_BUNDLE|ALL_PROXY',
    'AWS_(PROFILE|ENDPOINT_URL.*|.*_FILE|CONTAINER_.*|EC2_METADATA_.*)',
  ].join('|')})$`,
  'i',
);

/** Images by id, or by the names under which pctl keeps those of all stacks. */
export function isOthersImage(image: string): boolean {
  return /(^|\/)pctl-(local|kept)([:@]|$)|^(sha256:[0-9a-f]+|[0-9a-f]{6,64})$/.test(image);
}

function baseImages(build: Build, dir: string): string[] {
  const file = dockerfilePaths(build, dir).find(existsSync);
  const stats = file === undefined ? undefined : statSync(file);
  const isReadable = file !== undefined && stats?.isFile() && stats.size <= MAX_FILE_BYTES;
  const text = build.dockerfileInline ?? (isReadable ? readFileSync(file, 'utf8') : '');
  return [...text.matchAll(/^[ \t\uFEFF]*FROM[ \t]+(?:--\S+[ \t]+)?(\S+)/gim)].map(([, image = '']) => image);
}

/**
 * Refuses what a build would read outside the stack's folder, or borrow from the host. `builtNames` are those that other
 * services give to what they build, which are dropped.
 */
export function checkBuild(
  build: Build,
  dir: string,
  confine: Confinement,
  builtNames: string[],
  refuse: Refuse,
): void {
  const isInside = (path: string): boolean => isConfined(resolve(dir, path), confine);
  const { context = '.', contexts = {}, secrets = {}, args = {} } = build;

  // A Dockerfile that is named counts even beside an inline one.
  const files = impliedPaths(build.dockerfile ? { ...build, dockerfileInline: undefined } : build, dir);
  if (isRemoteContext(context)) refuse(refusals.remoteContext(), 'context');
  else if (!isInside(context)) refuse(refusals.outside({ path: context }), 'context');
  else if (!files.every(isInside)) refuse(refusals.dockerfileOutside(), 'dockerfile');
  else {
    for (const image of baseImages(build, dir).filter((base) => !Object.hasOwn(contexts, base))) {
      if (/pctl-(local|kept)/.test(image)) refuse(refusals.foreignImage({ image }), 'dockerfile');
      // Without its name on the engine, a stranger's image would be pulled in its place.
      if (builtNames.includes(image.replace(/:latest$/, '')))
        refuse(refusals.builtImageByName({ image }), 'dockerfile');
    }
  }

  for (const [name, path] of Object.entries(contexts)) {
    // The builder splits NAME=SOURCE at the first "=".
    if (name.includes('=')) refuse(refusals.contextName(), 'contexts');
    else if (path.startsWith('docker-image://')) {
      if (isOthersImage(path.slice('docker-image://'.length)))
        refuse(refusals.foreignImage({ image: path }), 'contexts');
    } else if (isRemoteContext(path)) {
      if (!path.startsWith('service:') || !NAME.test(path.slice('service:'.length)))
        refuse(refusals.remoteAdditionalContext(), 'contexts');
    } else if (!isInside(path) || !isInside(join(path, '.dockerignore')))
      refuse(refusals.outside({ path }), 'contexts');
  }
  for (const { file } of Object.values(secrets))
    if (file && !isInside(file)) refuse(refusals.outside({ path: file }), 'secrets');
  for (const name of Object.keys(args))
    if (STEERS_THE_HOST.test(name)) refuse(refusals.buildArgument({ name }), 'args');
  // Each of these would use the host's own keys, logins or folders, or rename an image that other stacks run.
  for (const key of ['ssh', 'cacheFrom', 'cacheTo', 'tags'] as const)
    if (build[key]?.length) refuse(refusals.buildSetting(), key);
}
