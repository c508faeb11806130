import {
  BatchDeleteImageCommand,
  CreateRepositoryCommand,
  DescribeRepositoriesCommand,
  ECRClient,
  GetAuthorizationTokenCommand,
} from '@aws-sdk/client-ecr';
import { PctlError } from '@pctl/core/provider';
import { type CloudRegistry, renewed } from '@pctl/provider-kubernetes';
import type { Account } from './account';
import { parseRepository, type Repository } from './ecr-names';
import { failing, ignoring, isDenied } from './failures';

/** A login lasts twelve hours, and must outlast the push that it is used for. */
const LOGIN_MS = 3_600_000;

interface Regional {
  client: ECRClient;
  login(): ReturnType<CloudRegistry['login']>;
}

function openRegion(account: Account, region: string): Regional {
  const client = new ECRClient(account('ECR', region));
  const login = renewed(async () => {
    const { authorizationData: [data] = [] } = await client
      .send(new GetAuthorizationTokenCommand({}))
      .catch(failing(`log in to ECR in ${region}`, 'ecr:GetAuthorizationToken'));
    const [, username, password] = /^([^:]+):(.+)$/s.exec(atob(data?.authorizationToken ?? '')) ?? [];
    if (!username || !password) throw new PctlError('failed', `ECR in ${region} gave no login`);
    return [{ username, password }, Date.now() + LOGIN_MS];
  });
  return { client, login };
}

/** A repository may be in another region or account than the cluster, so each call goes by its URL. */
export function openEcr(account: Account): CloudRegistry & { close(): void } {
  const regions = new Map<string, Regional>();

  function find(url: string): Repository & Regional {
    const repository = parseRepository(url);
    if (!repository?.name)
      throw new PctlError('invalid', `${url} is not of the form ACCOUNT.dkr.ecr.REGION.amazonaws.com/REPOSITORY`);
    const regional = regions.get(repository.region) ?? openRegion(account, repository.region);
    regions.set(repository.region, regional);
    return { ...repository, ...regional };
  }

  return {
    login: async (url) => find(url).login(),

    async ensure(url) {
      const { client, registryId, name } = find(url);
      // A role that may only push is not allowed to look, and its push will tell.
      const mayExist = await client
        .send(new DescribeRepositoriesCommand({ registryId, repositoryNames: [name] }))
        .catch((error: Error) => isDenied(error) || ignoring('RepositoryNotFoundException')(error))
        .catch(failing(`look up ${url}`, 'ecr:DescribeRepositories'));
      if (mayExist) return;
      await client
        .send(new CreateRepositoryCommand({ registryId, repositoryName: name }))
        .catch(ignoring('RepositoryAlreadyExistsException'))
        .catch(failing(`create the repository ${url}`, 'ecr:CreateRepository'));
    },

    async deleteTag(url, imageTag) {
      const { client, registryId, name } = find(url);
      // By tag, never by digest, which would take the tags that others have put on the image.
      const reply = await client
        .send(new BatchDeleteImageCommand({ registryId, repositoryName: name, imageIds: [{ imageTag }] }))
        .catch(ignoring('RepositoryNotFoundException'))
        .catch(failing(`delete ${url}:${imageTag}`, 'ecr:BatchDeleteImage'));
      const failure = reply?.failures?.find(({ failureCode }) => failureCode !== 'ImageNotFound');
      if (!failure) return;
      const { failureReason, failureCode } = failure;
      throw new PctlError('failed', `Cannot delete ${url}:${imageTag}: ${failureReason} (${failureCode})`);
    },

    close() {
      for (const { client } of regions.values()) client.destroy();
    },
  };
}
