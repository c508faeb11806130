import { CloudFormationClient, DescribeStacksCommand, paginateListExports } from '@aws-sdk/client-cloudformation';
import type { Env } from '@pctl/core/provider';
import { ambientAccount } from './account';
import { failing, PHRASES } from './failures';

async function exported(client: CloudFormationClient, name: string): Promise<string | undefined> {
  for await (const { Exports = [] } of paginateListExports({ client }, {})) {
    const found = Exports.find(({ Name }) => Name === name);
    if (found) return found.Value;
  }
  return undefined;
}

async function output(client: CloudFormationClient, stack: string, name: string): Promise<string | undefined> {
  const reply = await client.send(new DescribeStacksCommand({ StackName: stack })).catch((error: Error) => {
    if (error.name === 'ValidationError' && PHRASES.noStack.test(error.message)) return undefined;
    throw error;
  });
  return reply?.Stacks?.[0]?.Outputs?.find(({ OutputKey }) => OutputKey === name)?.OutputValue;
}

/** `key` is the name of an export, or `Stack.Output`. */
export async function findOutput(key: string, env: Env): Promise<string | undefined> {
  const client = new CloudFormationClient((await ambientAccount(env))('CLOUDFORMATION'));
  const dot = key.indexOf('.');
  const found = dot < 0 ? exported(client, key) : output(client, key.slice(0, dot), key.slice(dot + 1));
  const action = `cloudformation:${dot < 0 ? 'ListExports' : 'DescribeStacks'}`;
  return found.catch(failing(`read "${key}" from CloudFormation`, action)).finally(() => client.destroy());
}
