import { ArtifactRegistryClient } from '@google-cloud/artifact-registry';
import { type Env, memoized } from '@pctl/core/provider';
import type { CloudRegistry } from '@pctl/provider-kubernetes';
import { type AuthClient, GoogleAuth } from 'google-auth-library';
import { type Call, call, endpointOf, PATIENCE_MS } from './calls';
import { type ImageNames, namesOf } from './registry-names';

/** `call` does the repeating. */
const ONCE = { timeout: PATIENCE_MS, retry: null };
/** Left alone, the client asks after an operation for ever. */
const OPERATION = {
  ...ONCE,
  longrunning: {
    initialRetryDelayMillis: 100,
    retryDelayMultiplier: 1.3,
    maxRetryDelayMillis: 5000,
    totalTimeoutMillis: 90_000,
  },
};

export interface Repositories extends Omit<CloudRegistry, 'login'> {
  close(): Promise<void>;
}

export function openRepositories(authClient: AuthClient, projectId: string, env: Env): Repositories {
  const { hostname, port, protocol } = endpointOf('artifactregistry', env);
  // `fallback` chooses REST over gRPC.
  const client = new ArtifactRegistryClient({
    fallback: true,
    auth: new GoogleAuth({ authClient, projectId }),
    apiEndpoint: hostname,
    protocol: protocol.slice(0, -1),
    port: Number(port) || (protocol === 'http:' ? 80 : 443),
  });
  const once = memoized<void>();

  async function create({ location, repository, repositoryId }: ImageNames): Promise<void> {
    const look = { what: `look up ${repository}`, permission: 'artifactregistry.repositories.get', allow: [404] };
    // An account that may only push may not be allowed to look, and its push will tell.
    const mayExist = await call(look, () =>
      client.getRepository({ name: repository }, ONCE).catch((error) => error.status === 403 || Promise.reject(error)),
    );
    if (mayExist) return;
    const make = { what: `create ${repository}`, permission: 'artifactregistry.repositories.create', allow: [409] };
    await call(make, async () => {
      const request = { parent: location, repositoryId, repository: { format: 'DOCKER' as const } };
      const [operation] = await client.createRepository(request, OPERATION);
      await operation.promise();
    });
  }

  async function deleteTag(url: string, tag: string): Promise<void> {
    const { repository, image } = namesOf(url);
    const needing = (permission: string): Call => ({
      what: `delete ${url}:${tag}`,
      permission: `artifactregistry.${permission}`,
      allow: [404],
    });
    const tags = async () =>
      (await call(needing('tags.list'), () => client.listTags({ parent: image }, ONCE)))?.[0] ?? [];

    const [found] =
      (await call(needing('repositories.get'), () => client.getRepository({ name: repository }, ONCE))) ?? [];
    // Its owner has chosen that no tag ever goes.
    if (!found || found.dockerConfig?.immutableTags) return;
    const version = (await tags()).find(({ name }) => name?.endsWith(`/tags/${tag}`))?.version;
    if (!version) return;
    await call(needing('tags.delete'), () => client.deleteTag({ name: `${image}/tags/${tag}` }, ONCE));
    if ((await tags()).some((other) => other.version === version)) return;
    // Without `force`, which would take a tag that someone has put on it since.
    await call(needing('versions.delete'), async () => {
      const name = `${image}/versions/${version.split('/').pop()}`;
      const [operation] = await client.deleteVersion({ name }, OPERATION);
      await operation.promise();
    });
  }

  return {
    async ensure(url) {
      const names = namesOf(url);
      await once(names.repository, () => create(names));
    },
    deleteTag,
    close: () => client.close(),
  };
}
