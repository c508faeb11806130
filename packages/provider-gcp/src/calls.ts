import { setTimeout as sleep } from 'node:timers/promises';
import { type Env, isPctlError, messageOf, PctlError, quote } from '@pctl/core/provider';

const TRIES = 6;
const BUSY = [429, 500, 502, 503, 504];
/** A long-running operation reports its failure with a gRPC code. These are the HTTP statuses of those that matter. */
const STATUSES: Record<number, number> = { 5: 404, 6: 409, 7: 403, 8: 429, 14: 503, 16: 401 };

export const PATIENCE_MS = 30_000;

export interface Call {
  /** Follows "Cannot". */
  what: string;
  permission: string;
  /** The statuses that give undefined, and no error. */
  allow?: number[];
  signal?: AbortSignal;
}

/** Where an API is. The variables that move it are gcloud's. */
export function endpointOf(service: string, env: Env): URL {
  const variable = `CLOUDSDK_API_ENDPOINT_OVERRIDES_${service.toUpperCase()}`;
  const url = env[variable] || `https://${service}.googleapis.com/`;
  if (/^https?:\/\//.test(url) && URL.canParse(url)) return new URL(url);
  throw new PctlError('invalid', `${variable} must be a URL`);
}

function statusOf(error: unknown): number | undefined {
  const { status, code } = error as { status?: unknown; code?: unknown };
  if (typeof status === 'number') return status;
  return typeof code === 'number' ? (STATUSES[code] ?? 400) : undefined;
}

/** The registry's client leaves the reply's JSON in the message. */
function saidBy(error: unknown): string {
  const message = messageOf(error);
  const quoted = /"message":\s*("(?:[^"\\]|\\.)*")/.exec(message)?.[1];
  return (quoted ? String(JSON.parse(quoted)) : message).replace(/\.?(\n.*)?$/s, '');
}

function failureOf(error: unknown, { what, permission }: Call): PctlError {
  const [status, said] = [statusOf(error), quote(saidBy(error))];
  const fail = (code: PctlError['code'], why: string): PctlError => new PctlError(code, `Cannot ${what}: ${why}`);
  if (status === undefined) return fail('unreachable', `Google cannot be reached (${said})`);
  if (status === 401) return fail('unreachable', 'Google did not accept the credentials; check or renew them');
  if (status === 403) return fail('failed', `access denied, and ${permission} is needed (${said})`);
  if (status === 429) return fail('failed', `Google is still limiting requests after ${TRIES} tries; try again later`);
  return fail('failed', said);
}

/** Makes a call that is safe to repeat, and repeats it while Google is busy or the connection drops. */
export async function call<Result>(how: Call, send: () => Promise<Result>): Promise<Result | undefined> {
  const { allow = [], signal } = how;
  for (let tries = 1; ; tries++) {
    try {
      return await send();
    } catch (error) {
      signal?.throwIfAborted();
      if (isPctlError(error)) throw error;
      const status = statusOf(error) ?? 0;
      if (allow.includes(status)) return undefined;
      const mayPass = BUSY.includes(status) || (error as NodeJS.ErrnoException).code === 'ECONNRESET';
      if (!mayPass || tries === TRIES) throw failureOf(error, how);
    }
    await sleep(100 * 2 ** tries * (0.5 + Math.random()), undefined, { signal });
  }
}
