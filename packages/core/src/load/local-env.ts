import { existsSync } from 'node:fs';
import { basename, join, normalize, relative, resolve } from 'node:path';
import { type Problem, problemsError } from '../base/errors';
import { distinctBy } from '../base/json';
import { readText, sameFile } from '../base/text';
import { contextPatterns, copiedNames, mayTake } from '../dockerfile/dockerfile';
import { readDockerignore } from '../dockerfile/dockerignore';
import { isRemoteContext } from '../stack/build';
import type { Service } from '../stack/model';
import type { EnvFileUse } from '../stack/source';
import { locateProblem } from '../stack/validate';
import type { Loaded } from './source';

/** By convention, the settings of the machine that it is on. */
const LOCAL = '.env';

/** A use of a file, and how to end it if naming another will not do. */
interface Use extends EnvFileUse {
  remedy?: string;
}

function placeOf(service: Service, key: string, source: Loaded): EnvFileUse['at'] {
  return locateProblem({ path: ['services', service.name, key], message: '' }, source);
}

function namedFiles(service: Service, source: Loaded): Use[] {
  const mounted = service.mounts.flatMap((mount) =>
    mount.type === 'project'
      ? { file: resolve(source.dir, mount.source), at: placeOf(service, mount.secret ? 'files' : 'volumes', source) }
      : [],
  );
  const built = Object.values(service.build?.secrets ?? {}).flatMap(({ file }) =>
    file ? { file: resolve(source.dir, file), at: placeOf(service, 'build', source) } : [],
  );
  return [...mounted, ...built];
}

/** A read-only folder travels with all that it holds. */
function shippedInFolders(service: Service, source: Loaded): Use[] {
  const remedy = 'Move it out of the mounted folder';
  return service.mounts.flatMap((mount) =>
    mount.type === 'project' && mount.readOnly
      ? { file: resolve(source.dir, mount.source, LOCAL), at: placeOf(service, 'volumes', source), remedy }
      : [],
  );
}

/** Frameworks read a `.env` that `COPY . .` has put beside them. */
async function copiedIntoImage(service: Service, source: Loaded): Promise<Use[]> {
  const { context = '.', dockerfile = 'Dockerfile', dockerfileInline } = service.build ?? {};
  if (!service.build || isRemoteContext(context)) return [];
  const root = resolve(source.dir, context);
  const path = dockerfileInline === undefined ? resolve(root, dockerfile) : undefined;
  if (!existsSync(join(root, LOCAL)) || (path && !existsSync(path))) return [];
  const text = path ? await readText(path, dockerfile) : (dockerfileInline ?? '');
  const isCopied = copiedNames(text).length > 0 && contextPatterns(text).some((pattern) => mayTake(pattern, LOCAL));
  if (!isCopied || (await readDockerignore(root, path)).verdictOn(LOCAL) !== 'take') return [];
  const remedy = 'The build copies it; add it to .dockerignore';
  return [{ file: join(root, LOCAL), at: placeOf(service, 'build', source), remedy }];
}

function objection({ file, overridden = [], unnamed, remedy }: Use, source: Loaded): string | undefined {
  const { dir, envFiles = [], values = {}, kind } = source;
  const isChosen = Object.values(values).some(
    (value) => basename(value) === LOCAL && (resolve(dir, value) === file || file.endsWith(`/${normalize(value)}`)),
  );
  const isListed = envFiles.some((own) => sameFile(own, file));
  if (isChosen || (isListed && overridden.length === 0)) return undefined;

  const [local, own] = [relative(dir, file), relative(dir, envFiles.at(-1) ?? dir)];
  const fault = isListed
    ? `${local} would give ${overridden.join(', ')} another value than ${own} does`
    : `${local} holds this machine's settings, and this deployment has its own in ${own}`;
  const listing = `to mean ${local}, list it among the deployment's env files, first`;
  if (remedy) return `${fault}. ${remedy}; or ${listing}`;
  if (unnamed) return `${fault}. Set ${unnamed} there; or ${listing}`;
  const variable = kind === 'compose' ? `\${ENV_FILE:-./${local}}` : `\${env:ENV_FILE, ./${local}}`;
  return `${fault}. Write ${variable} in place of the name. Then, in ${own}, set ENV_FILE=./${own} to mean that file, or ENV_FILE=./${local} to mean ${local}`;
}

/** Keeps a laptop's `.env` from a deployment that has env files of its own, by whatever way it would get there. */
export async function refuseLocalEnv(services: Service[], source: Loaded, environment?: string): Promise<void> {
  if (!source.envFiles?.length) return;
  const uses: Use[] = [...(source.envFileUses ?? [])];
  for (const service of services) {
    uses.push(...namedFiles(service, source));
    // With `--env-file` alone, a folder's contents are the same for every deployment, and not a choice of settings.
    if (environment) uses.push(...shippedInFolders(service, source), ...(await copiedIntoImage(service, source)));
  }
  const problems = uses
    .filter(({ file, remedy }) => basename(file) === LOCAL && (!remedy || existsSync(file)))
    .flatMap((use): Problem | [] => {
      const message = objection(use, source);
      return message ? { ...use.at, message } : [];
    });
  const distinct = distinctBy(problems, ({ message, file, line }) => `${file}:${line} ${message}`);
  if (distinct.length > 0) throw problemsError('It is not clear which env file is meant:', distinct);
}
