import type { Address, Env } from '@pctl/core/provider';
import { serviceOptions } from '@pctl/provider-kubernetes';
import * as z from 'zod/mini';
import { REGION } from './ecr-names';

const region = z.string().check(z.regex(new RegExp(`^${REGION}$`), 'Expected a region, such as us-east-1'));
/** An unset `${env:X}` gives null, and CI systems give an unset secret as empty text. Both mean absent. */
const text = z.nullish(z.string());

// Strict, since a misspelt key would send the deploy to whichever account the machine is signed in to.
const credentials = z.strictObject(
  {
    region: z.nullish(z.union([z.literal(''), region], 'Expected a region, such as us-east-1')),
    access_key_id: text,
    secret_access_key: text,
    session_token: text,
  },
  'Expected a map of region, access_key_id, secret_access_key and session_token',
);

export const optionsSchema = z
  .object({
    cluster: z.optional(z.string().check(z.regex(/^[a-z\d][\w-]{0,99}$/i, "Expected a cluster's name, such as prod"))),
    region: z.optional(region),
    credentials: z.optional(credentials),
    ...serviceOptions,
  })
  .check(
    z.refine(({ region, credentials }) => !region || !credentials?.region || region === credentials.region, {
      path: ['region'],
      message: 'Differs from credentials.region; give one of them',
    }),
  );

export type Credentials = z.output<typeof credentials>;

export async function completeOptions(
  options: z.output<typeof optionsSchema>,
  env: Env,
  recorded: Address[],
): Promise<Record<string, unknown>> {
  const same = recorded.filter(({ cluster, region }) => region && cluster === options.cluster);
  const known = (same.find(({ namespace }) => namespace === options.namespace) ?? same[0])?.region;
  const region = options.region || options.credentials?.region || known;
  return { ...options, region: region || (await (await import('./profile')).defaultRegion(env)) };
}
