import { join } from 'node:path';
import type { Build } from '@pctl/core/provider';
import { configFolder, type DockerConfig, readDockerConfig, type StoredLogin } from '../base/docker-config';
import type { Environment } from '../base/types';
import { type Credentials, findCredentials, knownRegistries, serverAddress } from '../images/credentials';
import { registryHost } from '../images/reference';
import { type BuildOptions, environmentArguments, proxyArguments } from './arguments';

/** What decides whether a credential helper is found, runs, and answers as the user. */
const helperSettings =
  /^(PATH|HOME|DOCKER_CONFIG|XDG_.*|DBUS_.*|GNUPGHOME|PYTHON(PATH|HOME)|CLOUDSDK_.*|GOOGLE_APPLICATION_CREDENTIALS|AWS_(PROFILE|ACCESS_KEY_ID|SECRET_ACCESS_KEY|SESSION_TOKEN|ENDPOINT_URL.*|.*_FILE))$/;

/** A `config.json` for one build, or nothing if the user's own will do. The user's is never changed. */
export async function buildConfig(
  build: Build,
  { login, signal }: BuildOptions,
  where: Environment,
): Promise<DockerConfig | undefined> {
  const inEnvironment = new Map(environmentArguments(build));
  const proxies = Object.entries(build.args ?? {}).filter(([name]) => !inEnvironment.has(name));
  const helpersMisled = [...inEnvironment].some(
    ([name, value]) => helperSettings.test(name) && where.env[name] !== value,
  );
  if (!login && !helpersMisled && proxies.length === 0) return undefined;

  const config = readDockerConfig(where);
  config.currentContext = undefined;
  config.cliPluginsExtraDirs = [...(config.cliPluginsExtraDirs ?? []), join(configFolder(where), 'cli-plugins')];
  const given = Object.fromEntries(proxies.map(([name, value]) => [proxyArguments.get(name.toUpperCase()), value]));
  config.proxies = { default: { ...config.proxies?.default, ...given } };

  if (helpersMisled) {
    // The helpers are asked now, in the user's own environment, and the build gets only their answers.
    const ask = async (registry: string): Promise<[string, StoredLogin]> => {
      const { credentials } = await findCredentials(registry, where, undefined, signal);
      return [serverAddress(registry), toStored(credentials)];
    };
    config.auths = Object.fromEntries(await Promise.all((await knownRegistries(where, signal)).map(ask)));
    config.credsStore = undefined;
    config.credHelpers = undefined;
  }
  if (login) {
    const address = serverAddress(registryHost(login.registry));
    config.auths = { ...config.auths, [address]: toStored(login) };
    // An empty helper means "this file", whatever `credsStore` says.
    config.credHelpers = { ...config.credHelpers, [address]: '' };
  }
  return config;
}

function toStored({ username, password, identitytoken, registrytoken }: Credentials): StoredLogin {
  const auth = username ? Buffer.from(`${username}:${password ?? ''}`).toString('base64') : undefined;
  return { auth, identitytoken, registrytoken };
}
