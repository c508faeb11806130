import { join } from 'node:path';
import { didYouMean, type Env, PctlError } from '@pctl/core/provider';
import { parseKnownFiles, type SourceProfileInit } from '@smithy/core/config';

/** Left alone, the SDK would go by `process.env`, and read each file only once in a process's life. */
export function profileSource(env: Env): SourceProfileInit {
  const inHome = (name: string): string | undefined => (env.HOME ? join(env.HOME, '.aws', name) : undefined);
  return {
    profile: env.AWS_PROFILE || undefined,
    filepath: env.AWS_SHARED_CREDENTIALS_FILE || inHome('credentials'),
    configFilepath: env.AWS_CONFIG_FILE || inHome('config'),
    ignoreCache: true,
  };
}

/** The SDK passes over a profile that does not exist, and may then sign in as the machine. */
export async function assertProfileExists(env: Env): Promise<void> {
  const source = profileSource(env);
  if (!source.profile) return;
  const names = Object.keys(await parseKnownFiles(source));
  if (names.includes(source.profile)) return;
  const hint = didYouMean(source.profile, names);
  throw new PctlError('invalid', `AWS_PROFILE is "${source.profile}", and there is no such profile${hint}`);
}

export async function defaultRegion(env: Env): Promise<string | undefined> {
  const source = profileSource(env);
  return (
    env.AWS_REGION || env.AWS_DEFAULT_REGION || (await parseKnownFiles(source))[source.profile ?? 'default']?.region
  );
}
