import { execFile } from 'node:child_process';
import type { RequestOptions } from 'node:https';
import { promisify } from 'node:util';
import { renewed } from '../base/renewed';

/** A kubeconfig's `exec`. */
export interface Plugin {
  command: string;
  args?: string[] | null;
  env?: { name: string; value: string }[] | null;
}

interface Credential {
  token?: string;
  clientCertificateData?: string;
  clientKeyData?: string;
  expirationTimestamp?: string;
}

/** For a credential that names no end. */
const REUSE_MS = 20_000;

async function run({ command, args, env }: Plugin, signal: AbortSignal): Promise<Credential> {
  const added = Object.fromEntries((env ?? []).map(({ name, value }) => [name, value]));
  const options = { env: { ...process.env, ...added }, signal, killSignal: 'SIGKILL' } as const;
  const running = promisify(execFile)(command, args ?? [], options);
  // A plugin that asks a question fails at once, where it would wait for an answer that cannot come.
  running.child.stdin?.end();
  // The messages of `execFile` and of the parser quote arguments and output, which may be credentials.
  const { stdout } = await running.catch(({ code, stderr }: { code?: string | number; stderr?: string }) => {
    throw new Error(stderr || (code === 'ENOENT' ? `${command} is not installed` : `${command} failed (${code})`));
  });
  try {
    return { ...JSON.parse(stdout).status };
  } catch {
    throw new Error(`${command} printed no credential`);
  }
}

/** Signs requests with a credential plugin. The library's own way of running one cannot be stopped. */
export function pluginLogin(plugin: Plugin): { options(): Promise<RequestOptions>; close(): void } {
  const closed = new AbortController();
  const current = renewed(async () => {
    const credential = await run(plugin, closed.signal);
    return [credential, Date.parse(credential.expirationTimestamp ?? '') || Date.now() + REUSE_MS];
  });
  return {
    async options() {
      const { token, clientCertificateData: cert, clientKeyData: key } = await current();
      return { ...(cert && { cert, key }), ...(token && { headers: { Authorization: `Bearer ${token}` } }) };
    },
    close: () => closed.abort(),
  };
}
