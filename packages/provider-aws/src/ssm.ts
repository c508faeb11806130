import { GetParameterCommand, SSMClient } from '@aws-sdk/client-ssm';
import type { Env } from '@pctl/core/provider';
import { ambientAccount } from './account';
import { failing, ignoring } from './failures';

/** A parameter's value, decrypted. */
export async function findParameter(name: string, env: Env): Promise<string | undefined> {
  const client = new SSMClient((await ambientAccount(env))('SSM'));
  const reply = await client
    .send(new GetParameterCommand({ Name: name, WithDecryption: true }))
    .catch(ignoring('ParameterNotFound', 'ParameterVersionNotFound'))
    .catch(failing(`read the SSM parameter "${name}"`, 'ssm:GetParameter'))
    .finally(() => client.destroy());
  return reply?.Parameter?.Value;
}
