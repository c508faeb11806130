import { join, resolve } from 'node:path';
import { sha256 } from '@pctl/core/provider';
import { configFolder, readDockerConfig, readIfPresent, readJson } from '../base/docker-config';
import { invalid } from '../base/errors';
import { onWindows } from '../base/system';
import type { EngineOptions, Environment } from '../base/types';
import { parseSshTarget, type SshTarget } from '../ssh/target';

export interface Tls {
  ca?: Buffer;
  cert?: Buffer;
  key?: Buffer;
  rejectUnauthorized: boolean;
}

export type SocketEndpoint =
  | { type: 'local'; description: string; path: string }
  | { type: 'tcp'; description: string; host: string; port: number; tls?: Tls };

export type Endpoint = SocketEndpoint | SshTarget;

interface ContextFile {
  Endpoints?: { docker?: { Host?: string; SkipTLSVerify?: boolean } };
}

const defaultAddress = onWindows ? 'npipe:////./pipe/docker_engine' : 'unix:///var/run/docker.sock';

/** Finds the engine in the same order as the `docker` command. */
export function findEndpoint(options: EngineOptions): Endpoint {
  const { env, cwd, ssh } = options;
  if (ssh) return parseSshTarget(ssh, options);
  const context = env.DOCKER_HOST ? undefined : env.DOCKER_CONTEXT || readDockerConfig(options).currentContext;
  if (context && context !== 'default') return contextEndpoint(context, options);
  return parseAddress(env.DOCKER_HOST?.trim() || defaultAddress, 'DOCKER_HOST', options, () => {
    if (!env.DOCKER_TLS_VERIFY && !env.DOCKER_TLS) return undefined;
    return readTls(resolve(cwd, env.DOCKER_CERT_PATH || configFolder(options)), Boolean(env.DOCKER_TLS_VERIFY));
  });
}

function contextEndpoint(name: string, environment: Environment): Endpoint {
  const store = join(configFolder(environment), 'contexts');
  const id = sha256(name);
  const docker = readJson<ContextFile>(join(store, 'meta', id, 'meta.json'))?.Endpoints?.docker;
  if (!docker?.Host) throw invalid(`There is no Docker context "${name}"; choose one that "docker context ls" lists.`);
  return parseAddress(docker.Host, `The address of the Docker context "${name}"`, environment, () => {
    const tls = readTls(join(store, 'tls', id, 'docker'), !docker.SkipTLSVerify);
    return tls.ca || tls.cert || docker.SkipTLSVerify ? tls : undefined;
  });
}

function readTls(folder: string, rejectUnauthorized: boolean): Tls {
  const [ca, cert, key] = ['ca', 'cert', 'key'].map((name) => readIfPresent(join(folder, `${name}.pem`)));
  return { ca, cert, key, rejectUnauthorized };
}

function parseAddress(address: string, origin: string, where: Environment, findTls: () => Tls | undefined): Endpoint {
  const [, scheme = 'tcp', rest = ''] = /^(?:(\w+):\/\/)?(.*)$/s.exec(address) ?? [];
  if (scheme === 'ssh') return parseSshTarget({ host: address }, where);
  if (scheme === 'npipe') return { type: 'local', description: address, path: rest };
  if (scheme === 'unix') {
    const path = resolve(where.cwd, rest || '/var/run/docker.sock');
    return { type: 'local', description: `unix://${path}`, path };
  }
  const tcp = scheme === 'tcp' ? /^([\w.-]*|\[[\da-f:.]+\])(?::(\d+))?\/?$/i.exec(rest) : null;
  if (!tcp || Number(tcp[2]) > 65535) {
    const forms = 'unix:///PATH, tcp://HOST:PORT or ssh://USER@HOST';
    throw invalid(`${origin} is not the address of an engine; write it as ${forms}.`);
  }
  const tls = findTls();
  const host = tcp[1] || 'localhost';
  const port = Number(tcp[2] ?? (tls ? 2376 : 2375));
  return { type: 'tcp', description: `tcp://${host}:${port}`, host: host.replace(/[[\]]/g, ''), port, tls };
}
