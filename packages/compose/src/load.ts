import type { Problem, Source } from '@pctl/core';
import type { ComposeOptions } from '@pctl/core/internal';
import { invalidProject } from './base/loading';
import { convert } from './converter/convert';
import { readProject } from './parser/parse';
import { validateCompose } from './validator';
import { Checker } from './validator/checker';

/** Drops what only follows from a part that could not be read, such as "no image" for an image that is a list. */
export function withoutEchoes(unread: Problem[], later: Problem[]): Problem[] {
  const paths = new Set(
    unread.flatMap(({ path }) =>
      path ? [path, path.replace(/\.(image|build|extends|file|environment|content|source)(\.[^.]+)?$/, '')] : [],
    ),
  );
  return [...unread, ...later.filter(({ path = '' }) => !paths.has(path))];
}

/** Whether the stack's name, or the target of a service, may be misread because of this problem. */
function bearsOnPlaces({ path = '' }: Problem): boolean {
  const isInside = /^(services\.[^.]+|volumes|networks|secrets|configs|x-[^.]+)\./.test(path);
  return !isInside || /pctl|^services\..*\.(extend|profile|provider)/.test(path);
}

/** Parses, validates and converts. Throws one error that lists the problems of all three. */
export async function loadCompose(options: ComposeOptions): Promise<Source> {
  const { project, problems, isPlaceAssumed } = await readProject(options);
  const { errors, warnings } = validateCompose(project);
  const checker = new Checker(project);
  const source = await convert(checker);
  const all = withoutEchoes(problems, [...errors, ...checker.errors]);
  // A problem may come of a missing `.env`, and a default would then lead to another deployment.
  const isLenient = options.placesOnly && !isPlaceAssumed();
  if (source.lacksEnvFile && !isLenient)
    all.push({ message: "The environment's name or target needs its env file, which does not exist" });
  if (isLenient ? all.some(bearsOnPlaces) : all.length > 0) throw invalidProject(all);
  return { ...source, warnings: [...warnings, ...source.warnings] };
}
