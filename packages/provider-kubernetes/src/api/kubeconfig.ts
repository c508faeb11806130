import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import { type Address, type Diagnostic, didYouMean, type Env, PctlError, refuseSpecial } from '@pctl/core/provider';
import { parse, type YAMLError } from 'yaml';
import type { Endpoint } from '../base/flavour';
import { refusals } from '../base/refusals';

interface Written {
  file: string;
  'current-context'?: string;
  contexts?: { name?: string; context?: { cluster?: string; namespace?: string } }[];
  clusters?: { name?: string; cluster?: { server?: string } }[];
}

export interface Choice {
  context?: string;
  namespace: string;
}

const invalid = (message: string): PctlError => new PctlError('invalid', message);

function placesOf(env: Env): string[] {
  const listed = (env.KUBECONFIG ?? '').split(delimiter).filter(Boolean);
  return listed.length > 0 ? listed : [join(env.HOME ?? homedir(), '.kube', 'config')];
}

function unreadable(file: string, line?: number): PctlError {
  // A parser's own message quotes the file, which holds credentials.
  const place = line ? `${file}:${line}` : file;
  return invalid(`${place} is not a readable kubeconfig; repair it, or set KUBECONFIG to another file`);
}

function read(file: string): Written | undefined {
  refuseSpecial(file, file);
  let written: Written | null;
  try {
    written = parse(readFileSync(file, 'utf8'), { logLevel: 'error' });
  } catch (error) {
    throw unreadable(file, (error as YAMLError).linePos?.[0].line);
  }
  if (!written) return undefined;
  if (!Array.isArray(written.contexts ?? []) || !Array.isArray(written.clusters ?? [])) throw unreadable(file);
  return { ...written, file };
}

function readAll(env: Env): Written[] {
  return placesOf(env).flatMap((file) => (existsSync(file) && read(file)) || []);
}

function contextIn(files: Written[], name: string | undefined): NonNullable<Written['contexts']>[number] | undefined {
  return files.flatMap((file) => file.contexts ?? []).find((each) => each?.name === name);
}

/** The context and namespace that kubectl would use. It does without the client library, which is slow to load. */
export function choose(address: Address, env: Env): Choice {
  const given = address as Partial<Choice>;
  if (given.context && given.namespace) return { context: given.context, namespace: given.namespace };
  const files = readAll(env);
  const context = given.context ?? files.map((file) => file['current-context']).find(Boolean);
  const entry = contextIn(files, context);
  return { context, namespace: given.namespace ?? (entry?.context?.namespace || 'default') };
}

/** Where the kubeconfig leads an address that leaves the context or the namespace to it. */
export function followed(address: Address, env: Env): (Choice & { server?: string }) | undefined {
  if (address.context && address.namespace) return undefined;
  const choice = choose(address, env);
  const files = readAll(env);
  const entry = contextIn(files, choice.context);
  const cluster = files.flatMap((file) => file.clusters ?? []).find((each) => each?.name === entry?.context?.cluster);
  return entry && { ...choice, server: cluster?.cluster?.server };
}

/** Machines name one cluster differently, and a local one changes its port, so only both together make it another. */
export function checkStateEntry({ context, namespace, followed: before }: Address, env: Env): Diagnostic | undefined {
  const was = before as ReturnType<typeof followed>;
  const now = was && followed({ context: context ?? undefined, namespace: namespace ?? undefined }, env);
  if (!was || !now) return undefined;
  if (was.namespace === now.namespace && (was.context === now.context || was.server === now.server)) return undefined;
  const label = (place: Choice): string => `${place.context}/${place.namespace}`;
  const option = was.context === now.context ? `namespace=${now.namespace}` : `context=${now.context}`;
  return refusals.contextChanged({ before: label(was), now: label(now), option });
}

async function emptyConfig(): Promise<KubeConfig> {
  return new (await import('./library')).KubeConfig();
}

export async function loadKubeconfig(context: string | undefined, env: Env): Promise<KubeConfig> {
  const config = await emptyConfig();
  const files = readAll(env).map(({ file }) => file);
  if (files.length === 0 && !context && env.KUBERNETES_SERVICE_HOST) {
    config.loadFromCluster();
    return config;
  }
  if (files.length === 0)
    throw invalid(`There is no kubeconfig at ${placesOf(env).join(' or ')}, or it is empty; set KUBECONFIG`);
  // The library refuses a name that two files have, where kubectl takes the first.
  const merged = await emptyConfig();
  for (const file of files) {
    try {
      config.loadFromFile(file, { onInvalidEntry: 'filter' });
    } catch {
      throw unreadable(file);
    }
    merged.clusters.push(...config.clusters);
    merged.users.push(...config.users);
    merged.contexts.push(...config.contexts);
  }
  const names = merged.contexts.map(({ name }) => name);
  if (!context || !names.includes(context)) {
    const problem = context ? `has no context "${context}"` : 'has no current context, so give the option "context"';
    const hint = didYouMean(context ?? '', names) || `; there is ${names.join(', ') || 'none'}`;
    throw invalid(`The kubeconfig ${problem}${hint}`);
  }
  merged.setCurrentContext(context);
  const { server } = merged.getCurrentCluster() ?? {};
  if (!server) throw invalid(`The kubeconfig lacks the cluster of context "${context}"`);
  if (!/^https?:\/\//.test(server) || !URL.canParse(server))
    throw invalid(`The server of context "${context}" is not an address that starts with https://`);
  return merged;
}

export async function configOf({ server, ca, token }: Endpoint): Promise<KubeConfig> {
  const config = await emptyConfig();
  config.loadFromClusterAndUser({ name: 'cloud', server, caData: ca, skipTLSVerify: false }, { name: 'cloud' });
  config.addAuthenticator({
    isAuthProvider: () => true,
    async applyAuthentication(_user, options) {
      options.headers = { ...options.headers, Authorization: `Bearer ${await token()}` };
    },
  });
  return config;
}
