import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { PctlError, refuseSpecial } from '@pctl/core/provider';
import { codeOf } from './errors';
import { homeOf } from './system';
import type { Environment } from './types';

export interface StoredLogin {
  auth?: string;
  username?: string;
  password?: string;
  identitytoken?: string;
  registrytoken?: string;
}

/** The parts of Docker's `config.json` that matter here. */
export interface DockerConfig {
  currentContext?: string;
  auths?: Record<string, StoredLogin>;
  credsStore?: string;
  credHelpers?: Record<string, string>;
  proxies?: Record<string, Record<string, string>>;
  cliPluginsExtraDirs?: string[];
}

export function configFolder({ env, cwd }: Environment): string {
  return resolve(cwd, env.DOCKER_CONFIG || join(homeOf(env), '.docker'));
}

export function readDockerConfig(environment: Environment): DockerConfig {
  return readJson<DockerConfig>(join(configFolder(environment), 'config.json')) ?? {};
}

export function readIfPresent(path: string): Buffer | undefined {
  refuseSpecial(path, path);
  try {
    return readFileSync(path);
  } catch (cause) {
    if (codeOf(cause) === 'ENOENT' || codeOf(cause) === 'ENOTDIR') return undefined;
    throw new PctlError('invalid', `Cannot read ${path} (${codeOf(cause)}); check its permissions.`, { cause });
  }
}

export function readJson<T>(path: string): T | undefined {
  const text = new TextDecoder().decode(readIfPresent(path)).trim();
  try {
    return text ? JSON.parse(text) : undefined;
  } catch {
    // The parser's message quotes the file, which holds passwords.
    throw new PctlError('invalid', `${path} is not valid JSON; repair or remove it.`);
  }
}
