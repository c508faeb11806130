import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { type Env, isPctlError, messageOf, PctlError, quote, readText } from '@pctl/core/provider';
import { renewed } from '@pctl/provider-kubernetes';
import { type AuthClient, Compute, GoogleAuth, gcpMetadata, OAuth2Client } from 'google-auth-library';
import { PATIENCE_MS } from './calls';

/** Without the second, the cluster knows a service account by its number, and role bindings to its address fail. */
const SCOPES = ['https://www.googleapis.com/auth/cloud-platform', 'https://www.googleapis.com/auth/userinfo.email'];
const REMEDY = 'run "gcloud auth application-default login", or set GOOGLE_APPLICATION_CREDENTIALS';

export interface SignIn {
  client: AuthClient;
  /** An access token that is good for some minutes more. */
  token(): Promise<string>;
}

async function fromFile(file: string): Promise<AuthClient> {
  const text = await readText(file, file);
  try {
    const auth = new GoogleAuth({ scopes: SCOPES });
    return auth.fromJSON(JSON.parse(text), { transporterOptions: { timeout: PATIENCE_MS } });
  } catch (error) {
    // The parser's own message quotes the file, which holds a key.
    const why = error instanceof SyntaxError ? 'it is not JSON' : messageOf(error);
    throw new PctlError('invalid', `${file} holds no Google credentials: ${why}`);
  }
}

async function askGcloud(env: Env): Promise<{ access_token: string; expiry_date: number }> {
  const args = ['config', 'config-helper', '--format=json', '--min-expiry=10m', '--quiet'];
  const { stdout } = await promisify(execFile)('gcloud', args, { env, timeout: PATIENCE_MS });
  const { access_token, token_expiry } = JSON.parse(stdout).credential;
  return { access_token, expiry_date: Date.parse(token_expiry) };
}

/** Undefined if gcloud is not installed. */
async function fromGcloud(env: Env): Promise<AuthClient | undefined> {
  const ask = (): ReturnType<typeof askGcloud> =>
    askGcloud(env).catch((error: NodeJS.ErrnoException & { stderr?: string }) => {
      if (error.code === 'ENOENT') throw error;
      const said = /^ERROR: (?:\(\S+\) )?(.*)/m.exec(error.stderr ?? '')?.[1] ?? 'it gave no token';
      throw new PctlError('unreachable', `Cannot sign in through gcloud (${said}); ${REMEDY}`);
    });
  const first = await ask().catch((error: unknown) => (isPctlError(error) ? Promise.reject(error) : undefined));
  return first && Object.assign(new OAuth2Client(), { credentials: first, refreshHandler: ask });
}

async function fromMachine(env: Env): Promise<AuthClient | undefined> {
  const isThere = env.METADATA_SERVER_DETECTION !== 'none' && (await gcpMetadata.isAvailable());
  return isThere ? new Compute({ scopes: SCOPES }) : undefined;
}

/**
 * Application default credentials, with gcloud's own account ahead of the machine's. The library's search is not used:
 * it reads `process.env`, and asks the metadata server for a project that we already know.
 */
async function findClient(env: Env, cwd: string): Promise<AuthClient> {
  if (env.GOOGLE_APPLICATION_CREDENTIALS) {
    const file = resolve(cwd, env.GOOGLE_APPLICATION_CREDENTIALS);
    if (existsSync(file)) return fromFile(file);
    // People put the key itself there, so the value is shown only if it looks like a path.
    const shown = /^[^{\n]{1,255}$/.test(env.GOOGLE_APPLICATION_CREDENTIALS) ? `, and ${file} does not exist` : '';
    throw new PctlError('invalid', `GOOGLE_APPLICATION_CREDENTIALS must be the path of a file${shown}`);
  }
  const folder = env.CLOUDSDK_CONFIG || join(env.APPDATA || join(env.HOME || homedir(), '.config'), 'gcloud');
  const saved = join(folder, 'application_default_credentials.json');
  const client = existsSync(saved) ? await fromFile(saved) : ((await fromGcloud(env)) ?? (await fromMachine(env)));
  if (!client) throw new PctlError('unreachable', `Found no Google credentials; ${REMEDY}`);
  return client;
}

export async function signIn(env: Env, cwd: string): Promise<SignIn> {
  const client = await findClient(env, cwd);
  client.quotaProjectId = env.GOOGLE_CLOUD_QUOTA_PROJECT || client.quotaProjectId;
  // The library keeps a token, and renews one that is about to expire. Requests that find it so share one renewal.
  const token = renewed(async () => {
    try {
      const reply = await client.getAccessToken();
      if (!reply.token) throw new Error('no token was given');
      return [reply.token, 0];
    } catch (error) {
      if (isPctlError(error)) throw error;
      throw new PctlError('unreachable', `Cannot sign in to Google (${quote(error).split('\n')[0]}); ${REMEDY}`);
    }
  });
  await token();
  return { client, token };
}
