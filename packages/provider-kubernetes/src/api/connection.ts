import { once } from 'node:events';
import { type Agent, type IncomingMessage, request as plainRequest } from 'node:http';
import { type RequestOptions, request as tlsRequest } from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeConfig } from '@kubernetes/client-node';
import { isPctlError, limiter, messageOf, PctlError, quote } from '@pctl/core';

const PATIENCE_MS = 30_000;
const PLUGIN_REUSE_MS = 20_000;
const TRIES = 5;
const AT_ONCE = 16;
const BUSY = [429, 500, 502, 503, 504];

export class ApiError extends PctlError {
  constructor(
    readonly status: number,
    message: string,
    /** The cluster's own words in the message. */
    readonly said = '',
  ) {
    super(status === 401 ? 'unreachable' : 'failed', message);
  }
}

/** For `catch`: turns the given statuses into undefined. */
export function ignoring(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof ApiError && statuses.includes(error.status)) return undefined;
    throw error;
  };
}

/** The server reads an apply as YAML, which refuses some characters that JSON allows and takes others for line breaks. */
function asYaml(json: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return json.replace(/[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g, escaped);
}

export interface Request {
  method?: string;
  path: string;
  query?: Record<string, string | undefined>;
  body?: unknown;
  headers?: Record<string, string>;
  /** A second try would do something else than the first, if the first has arrived. */
  once?: boolean;
  /** A request with a signal may stay silent for any length of time. */
  signal?: AbortSignal;
}

/**
 * HTTP to one API server, with the client library's configuration and authentication. Its generated calls are not
 * used: they open a connection for each request, and drop the fields that they do not know.
 */
export class Connection {
  readonly server: string;
  private agent?: Agent;
  private signedIn?: { at: number; options: Promise<RequestOptions> };
  private readonly inTurn = limiter(AT_ONCE);

  constructor(
    readonly config: KubeConfig,
    private readonly accessAdvice: string,
  ) {
    this.server = (config.getCurrentCluster()?.server ?? '').replace(/\/$/, '');
  }

  private async signIn(): Promise<RequestOptions> {
    const options: RequestOptions = {};
    await this.config.applyToHTTPSOptions(options).catch((error: unknown) => {
      if (isPctlError(error)) throw error;
      throw new PctlError('unreachable', `Cannot sign in to ${this.server}: ${messageOf(error).trim()}`);
    });
    this.agent ??= Object.assign(options.agent as Agent, { keepAlive: true });
    return { ...options, agent: this.agent };
  }

  /** The library would start a credential plugin once for each of many requests at a time. */
  private async authenticate(headers: Request['headers']): Promise<RequestOptions> {
    const isRecent = performance.now() - (this.signedIn?.at ?? Number.NEGATIVE_INFINITY) < PLUGIN_REUSE_MS;
    if (!this.signedIn || !isRecent || !this.config.getCurrentUser()?.exec)
      this.signedIn = { at: performance.now(), options: this.signIn() };
    const options = await this.signedIn.options;
    return { ...options, headers: { ...headers, ...options.headers } };
  }

  private async send({ method = 'GET', path, query = {}, body, headers, signal }: Request): Promise<IncomingMessage> {
    const url = new URL(this.server + path);
    for (const [key, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(key, value);
    const payload = body === undefined ? '' : asYaml(JSON.stringify(body));
    const options = await this.authenticate({
      'User-Agent': 'pctl',
      ...(payload && { 'Content-Type': 'application/json', 'Content-Length': `${Buffer.byteLength(payload)}` }),
      ...headers,
    });
    const timeout = signal ? 0 : PATIENCE_MS;
    const request = (url.protocol === 'http:' ? plainRequest : tlsRequest)(url, {
      ...options,
      method,
      signal,
      timeout,
    });
    request.on('timeout', () => request.destroy(new Error('no answer'))).on('error', () => undefined);
    const [response] = await once(request.end(payload), 'response');
    return response;
  }

  private async failureOf(response: IncomingMessage): Promise<ApiError> {
    const status = response.statusCode ?? 0;
    const body = await text(response);
    const isJson = response.headers['content-type']?.startsWith('application/json');
    const said: string = (isJson && JSON.parse(body).message) || `HTTP ${status}`;
    if (status === 401) return new ApiError(status, `${this.server} did not accept the sign-in; ${this.accessAdvice}`);
    return new ApiError(status, `The cluster ${status === 403 ? 'denied access' : 'answered'}: ${quote(said)}`, said);
  }

  /** Tries again while the server is busy or the connection drops. */
  private async call<Result>(request: Request, read: (response: IncomingMessage) => Promise<Result>): Promise<Result> {
    for (let tries = 1; ; tries++) {
      let waitMs = 100 * 2 ** tries;
      try {
        const response = await this.send(request);
        if ((response.statusCode ?? 0) < 300) return await read(response);
        waitMs = Math.min(Number(response.headers['retry-after']) * 1000, 10_000) || waitMs;
        throw await this.failureOf(response);
      } catch (error) {
        request.signal?.throwIfAborted();
        const status = error instanceof ApiError ? error.status : 0;
        const isDropped = /^(ECONNRESET|EPIPE)$/.test((error as NodeJS.ErrnoException).code ?? '');
        const mayRepeat = status === 429 || (!request.once && (isDropped || BUSY.includes(status)));
        if (!mayRepeat || tries === TRIES) throw isPctlError(error) ? error : this.unreachable(error);
      }
      await sleep(waitMs);
    }
  }

  unreachable(error: unknown): PctlError {
    const reason = messageOf(error) || (error as NodeJS.ErrnoException).code;
    const hint = /certificate/.test(`${reason}`)
      ? '; the certificate authority that is on record for it does not fit'
      : '';
    return new PctlError('unreachable', `Cannot reach the cluster at ${this.server} (${reason})${hint}`, {
      cause: error,
    });
  }

  text(request: Request): Promise<string> {
    return this.inTurn(() => this.call(request, text));
  }

  async json<Result>(request: Request): Promise<Result> {
    return JSON.parse(await this.text(request));
  }

  stream(request: Request & { signal: AbortSignal }): Promise<IncomingMessage> {
    return this.call(request, async (response) => response);
  }

  close(): void {
    this.agent?.destroy();
  }
}
