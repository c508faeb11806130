import type { Provider } from '@pctl/core/provider';
import { ADDRESS_KEYS, completeOptions, type DockerAddress, type DockerOptions, optionsSchema } from './base/options';
import { support } from './target/support';
import { connect } from './target/target';
import { validateServices } from './target/validate';

export type { DockerAddress, DockerOptions };

/** The provider for a Docker engine: the user's own, or one that SSH reaches. */
export function docker(): Provider<DockerOptions> {
  return {
    name: 'docker',
    options: optionsSchema,
    addressKeys: ADDRESS_KEYS,
    support,
    masksQuotes: true,
    complete: async (options) => completeOptions(options),
    describe({ host, user }: DockerAddress, env) {
      if (host !== 'local') return user ? `${user}@${host}` : String(host);
      return env.DOCKER_HOST || (env.DOCKER_CONTEXT ? `Docker context ${env.DOCKER_CONTEXT}` : 'local Docker');
    },
    validate: validateServices,
    stateFields: ({ service }) => ({ replica: service.replicas.max }),
    connect,
  };
}

export default docker;
