import { execFile } from 'node:child_process';
import { formatDuration } from '@pctl/core/provider';
import { type DockerConfig, readDockerConfig, type StoredLogin } from '../base/docker-config';
import { dockerWords } from '../base/docker-words';
import { findProgram } from '../base/system';
import type { Environment, Login } from '../base/types';
import { dockerHub, registryHost } from './reference';

/** Long enough to type a passphrase. */
const HELPER_DEADLINE_MS = 120_000;

/** As the engine takes them. Empty for a registry with no login. */
export interface Credentials extends Omit<StoredLogin, 'auth'> {
  serveraddress?: string;
}

export interface Found {
  credentials: Credentials;
  /** What went wrong with the credential helper. Public images need none, so it matters only once access is denied. */
  trouble?: string;
}

/** The name under which Docker keeps a registry's login. */
export function serverAddress(registry: string): string {
  return registry === dockerHub ? 'https://index.docker.io/v1/' : registry;
}

/** The given login, or else the user's own for that registry. */
export async function findCredentials(
  registry: string,
  where: Environment,
  login?: Login,
  signal?: AbortSignal,
): Promise<Found> {
  const serveraddress = serverAddress(registry);
  if (login) return { credentials: { username: login.username, password: login.password, serveraddress } };
  const config = readDockerConfig(where);
  const helper = entryFor(config.credHelpers, registry) ?? config.credsStore;
  if (!helper) return { credentials: stored(config, registry) };

  const { answer, trouble } = await askHelper(helper, 'get', serveraddress, where, signal);
  if (!answer?.Secret) return { credentials: stored(config, registry), trouble };
  const { Username: username, Secret: secret } = answer;
  const proof = username === '<token>' ? { identitytoken: secret } : { username, password: secret };
  return { credentials: { ...proof, serveraddress } };
}

/** Every registry that the user has a login for. */
export async function knownRegistries(where: Environment, signal?: AbortSignal): Promise<string[]> {
  const { auths, credHelpers, credsStore } = readDockerConfig(where);
  const listed = credsStore ? (await askHelper(credsStore, 'list', '', where, signal)).answer : {};
  return [...new Set(Object.keys({ ...auths, ...credHelpers, ...listed }).map(registryHost))];
}

function entryFor<T>(entries: Record<string, T> | undefined, registry: string): T | undefined {
  const exact = entries?.[serverAddress(registry)];
  return exact ?? Object.entries(entries ?? {}).find(([address]) => registryHost(address) === registry)?.[1];
}

function stored(config: DockerConfig, registry: string): Credentials {
  const entry = entryFor(config.auths, registry);
  if (!entry) return {};
  const pair = /^([^:]*):(.*)$/s.exec(Buffer.from(entry.auth ?? '', 'base64').toString());
  const [, username = entry.username, password = entry.password] = pair ?? [];
  const { identitytoken, registrytoken } = entry;
  return { username, password, identitytoken, registrytoken, serveraddress: serverAddress(registry) };
}

interface HelperResult {
  answer?: Record<string, string>;
  trouble?: string;
}

async function askHelper(
  helper: string,
  action: string,
  input: string,
  where: Environment,
  signal?: AbortSignal,
): Promise<HelperResult> {
  const name = `docker-credential-${helper}`;
  const program = findProgram(name, where);
  if (!program) return { trouble: `${name} is not on PATH` };
  const options = { ...where, signal, timeout: HELPER_DEADLINE_MS, killSignal: 'SIGKILL' as const };
  const [output, isLate] = await new Promise<[string, boolean?]>((resolve) => {
    const child = execFile(program, [action], options, (error, stdout) => resolve([stdout, error?.killed]));
    child.stdin?.on('error', () => {}).end(input);
  });
  signal?.throwIfAborted();
  if (isLate) return { trouble: `${name} gave no answer within ${formatDuration(HELPER_DEADLINE_MS)}` };
  try {
    return { answer: JSON.parse(output) };
  } catch {
    // What a helper prints may hold the secret, so it is never passed on.
    return dockerWords.noCredentials.test(output) ? {} : { trouble: `${name} failed` };
  }
}
