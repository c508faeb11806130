import { join, resolve } from 'node:path';
import { type Build, isRemoteContext } from '../stack/build';

/** Where the builder looks for the Dockerfile, in order. `dir` is the stack's folder. */
export function dockerfilePaths({ context = '.', dockerfile, dockerfileInline }: Build, dir: string): string[] {
  if (dockerfileInline !== undefined || isRemoteContext(context)) return [];
  return (dockerfile ? [dockerfile] : ['Dockerfile', 'dockerfile']).map((name) => resolve(dir, context, name));
}

/** Those, and the files that the builder opens beside them without being told to. */
export function impliedPaths(build: Build, dir: string): string[] {
  const { context = '.' } = build;
  if (isRemoteContext(context)) return [];
  const dockerfiles = dockerfilePaths(build, dir).flatMap((path) => [path, `${path}.dockerignore`]);
  return [...dockerfiles, join(resolve(dir, context), '.dockerignore')];
}
