import { defaultProvider } from '@aws-sdk/credential-provider-node';
import { type Env, isPctlError, messageOf, PctlError, quote } from '@pctl/core/provider';
import { renewed } from '@pctl/provider-kubernetes';
import { REGION } from './ecr-names';
import { PHRASES } from './failures';
import type { Credentials } from './options';
import { assertProfileExists, defaultRegion, profileSource } from './profile';

const TRIES = 6;
const TIMEOUTS = { connectionTimeout: 10_000, requestTimeout: 30_000, throwOnRequestTimeout: true };
/** Long enough for all the expressions of one file to share a sign-in. */
const SHARED_MS = 10_000;

export interface Identity {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
  expiration?: Date;
}

export interface ClientSettings {
  region: string;
  credentials(): Promise<Identity>;
  profile?: string;
  endpoint?: string;
  maxAttempts: number;
  requestHandler: typeof TIMEOUTS;
}

/** The settings for a client. `service` is its name in `AWS_ENDPOINT_URL_…`. */
export type Account = (service: string, region?: string) => ClientSettings;

/** The keys that the file and the variables give between them, if they give any. */
export function keysOf(given: Credentials, env: Env): Identity | undefined {
  const accessKeyId = (given.access_key_id || env.AWS_ACCESS_KEY_ID)?.trim();
  // The secret and token of one key are of no use with another.
  const spare = !env.AWS_ACCESS_KEY_ID || env.AWS_ACCESS_KEY_ID.trim() === accessKeyId ? env : {};
  const secretAccessKey = (given.secret_access_key || spare.AWS_SECRET_ACCESS_KEY)?.trim();
  const sessionToken = (given.session_token || spare.AWS_SESSION_TOKEN)?.trim() || undefined;
  if (accessKeyId && secretAccessKey) return { accessKeyId, secretAccessKey, sessionToken };
  if (!accessKeyId && !secretAccessKey && !given.session_token) return undefined;
  const missing = accessKeyId ? 'secret_access_key' : 'access_key_id';
  throw new PctlError('invalid', `The AWS credentials lack ${missing}; give it, or set AWS_${missing.toUpperCase()}`);
}

function standardChain(env: Env, region: string): () => Promise<Identity> {
  const silent = (): void => undefined;
  const chain = defaultProvider({
    ...profileSource(env),
    ...(env.AWS_WEB_IDENTITY_TOKEN_FILE && {
      webIdentityTokenFile: env.AWS_WEB_IDENTITY_TOKEN_FILE,
      roleArn: env.AWS_ROLE_ARN,
    }),
    logger: { debug: silent, info: silent, warn: silent, error: silent },
    parentClientConfig: { region: async () => region },
  });
  return () =>
    chain().catch((error: unknown) => {
      const message = PHRASES.noCredentials.test(messageOf(error))
        ? 'Found no AWS credentials; set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY'
        : `Cannot sign in to AWS: ${quote(error).split('\n')[0]}`;
      throw isPctlError(error) ? error : new PctlError('unreachable', message);
    });
}

export async function openAccount(env: Env, home: string | undefined, given: Credentials = {}): Promise<Account> {
  const keys = keysOf(given, env);
  if (!keys) await assertProfileExists(env);
  if (!home) throw new PctlError('invalid', 'No AWS region is set; set AWS_REGION, or give your AWS profile a region');
  if (!new RegExp(`^${REGION}$`).test(home))
    throw new PctlError('invalid', `${JSON.stringify(home)} is not an AWS region; write one such as us-east-1`);
  const credentials = keys ? async () => ({ ...keys }) : standardChain(env, home);
  return (service, region = home) => ({
    region,
    credentials,
    profile: profileSource(env).profile,
    endpoint: env[`AWS_ENDPOINT_URL_${service}`] || env.AWS_ENDPOINT_URL || undefined,
    maxAttempts: Number(env.AWS_MAX_ATTEMPTS) || TRIES,
    requestHandler: TIMEOUTS,
  });
}

let shared: { key: string; account: () => Promise<Account> } | undefined;

/** The account that the environment alone leads to, for resolvers. */
export function ambientAccount(env: Env): Promise<Account> {
  const key = JSON.stringify(Object.entries(env).filter(([name]) => /^(AWS_|HOME$)/.test(name)));
  if (shared?.key !== key) {
    const account = renewed(async () => [await openAccount(env, await defaultRegion(env)), Date.now() + SHARED_MS]);
    shared = { key, account };
  }
  return shared.account();
}
