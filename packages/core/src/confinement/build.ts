import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { MAX_FILE_BYTES } from '../base/text';
import { type Build, isRemoteContext } from '../stack/build';
import { NAME } from '../stack/fields';
import type { PathProblem } from '../stack/issues';
import type { Confinement } from './paths';
import { isConfined, OUTSIDE } from './paths';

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

/** The Dockerfile, and the files that the builder opens beside it without being told to. */
function impliedFiles(context: string, { dockerfile, dockerfileInline }: Build): string[] {
  const names = dockerfile ? [dockerfile] : dockerfileInline === undefined ? ['Dockerfile', 'dockerfile'] : [];
  return [
    ...names.flatMap((name) => [resolve(context, name), `${resolve(context, name)}.dockerignore`]),
    join(context, '.dockerignore'),
  ];
}

function baseImages(build: Build, files: string[]): string[] {
  const file = files.find((path) => !path.endsWith('.dockerignore') && statSync(path, { throwIfNoEntry: false }));
  const stats = file === undefined ? undefined : statSync(file);
  const isReadable = file !== undefined && stats?.isFile() && stats.size <= MAX_FILE_BYTES;
  const text = build.dockerfileInline ?? (isReadable ? readFileSync(file, 'utf8') : '');
  return [...text.matchAll(/^[ \t\uFEFF]*FROM[ \t]+(?:--\S+[ \t]+)?(\S+)/gim)].map(([, image = '']) => image);
}

export interface BuildSetting {
  /** The stack's folder. */
  dir: string;
  confine: Confinement;
  /** The names that other services give to what they build, which are dropped. */
  builtNames: string[];
}

/** What a build would read outside the stack's folder, or borrow from the host. Paths start at the build. */
export function buildObjections(build: Build, { dir, confine, builtNames }: BuildSetting): PathProblem[] {
  const found: PathProblem[] = [];
  const add = (key: string, message: string): void => void found.push({ path: [key], message });
  const isInside = (path: string): boolean => isConfined(resolve(dir, path), confine);
  const { context = '.', contexts = {}, secrets = {}, args = {} } = build;

  const files = impliedFiles(resolve(dir, context), build);
  if (isRemoteContext(context)) add('context', 'A build context must be a folder of the stack');
  else if (!isInside(context)) add('context', `${context} ${OUTSIDE}`);
  else if (!files.every(isInside)) add('dockerfile', `The Dockerfile or its .dockerignore ${OUTSIDE}`);
  else if (statSync(resolve(dir, context), { throwIfNoEntry: false })?.isDirectory()) {
    for (const image of baseImages(build, files).filter((base) => !Object.hasOwn(contexts, base))) {
      if (/pctl-(local|kept)/.test(image)) add('dockerfile', `The image ${image} may be another stack's`);
      // Without its name on the engine, a stranger's image would be pulled in its place.
      if (builtNames.includes(image.replace(/:latest$/, '')))
        add('dockerfile', `Built images have no names here; give ${image} as an additional context, service:NAME`);
    }
  }

  for (const [name, source] of Object.entries(contexts)) {
    // The builder splits NAME=SOURCE at the first "=".
    if (name.includes('=')) add('contexts', 'The name of a context cannot hold "="');
    else if (source.startsWith('docker-image://')) {
      if (isOthersImage(source.slice('docker-image://'.length))) add('contexts', `${source} may be another stack's`);
    } else if (isRemoteContext(source)) {
      if (!source.startsWith('service:') || !NAME.test(source.slice('service:'.length)))
        add('contexts', 'An additional context must be a folder of the stack, an image or a service');
    } else if (!isInside(source) || !isInside(join(source, '.dockerignore'))) add('contexts', `${source} ${OUTSIDE}`);
  }
  for (const { file } of Object.values(secrets)) if (file && !isInside(file)) add('secrets', `${file} ${OUTSIDE}`);
  for (const name of Object.keys(args).filter((key) => STEERS_THE_HOST.test(key)))
    add('args', `The build argument ${name} would also steer programs on the host; rename it`);
  // Each of these would use the host's own keys, logins or folders, or rename an image that other stacks run.
  for (const key of ['ssh', 'cacheFrom', 'cacheTo', 'tags'] as const)
    if (build[key]?.length) add(key, 'This setting cannot be used here');
  return found;
}
