import { setMaxListeners } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import type { Duplex } from 'node:stream';
import { isPctlError } from '@pctl/core';
import Modem from 'docker-modem';
import { ConnectionLost } from '../errors';
import { type Call, type Message, paceOf, toMessage } from './call';
import type { Channel } from './link';
import type { Pool } from './pool';

export interface Line {
  pool: Pool;
  description: string;
  /** Such as `/v1.41`; empty until it is negotiated. */
  prefix: string;
}

/**
 * What dockerode sends its requests through. The stock modem reads `process.env`, follows redirects and waits
 * forever for a reply that was cut short, so only its stream helpers are kept.
 */
export function createModem(line: Line): Modem {
  return Object.assign(Object.create(Modem.prototype), {
    dial(call: Call, callback: (error: unknown, result?: unknown) => void): void {
      perform(line, call).then((result) => callback(null, result), callback);
    },
  });
}

async function perform(line: Line, call: Call): Promise<unknown> {
  // One signal serves all the requests of a deploy, and Node warns of a leak from the eleventh listener on.
  if (call.abortSignal) setMaxListeners(0, call.abortSignal);
  const message = toMessage(call);
  const channel = await line.pool.take(paceOf(call), call.abortSignal);
  const { response, upgraded } = await exchange(line, call, message, channel);
  if (upgraded) return upgraded;
  const status = response.statusCode ?? 0;
  const meaning = call.statusCodes[status];
  if (meaning === true && call.isStream) return response;
  const body = parse(await bodyOf(response));
  if (meaning === true) return body;
  const said = (body as { message?: string }).message ?? String(body);
  const error = new Error(`(HTTP code ${status}) ${meaning || 'unexpected'} - ${said}`);
  throw Object.assign(error, { statusCode: status, reason: meaning, json: body });
}

/** `toArray` does the same, but its iterator adds a few milliseconds to a deploy with nothing to do. */
function bodyOf(response: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    if (response.errored) reject(response.errored);
    response.on('data', (chunk) => chunks.push(chunk)).on('error', reject);
    response.on('end', () => resolve(Buffer.concat(chunks)));
  });
}

function parse(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString()) || body;
  } catch {
    return body;
  }
}

interface Reply {
  response: IncomingMessage;
  upgraded?: Duplex;
}

/** Sends the request. Until the reply has been read to its end, a loss or an abort destroys it with the right error. */
function exchange(line: Line, call: Call, { path, headers, body }: Message, channel: Channel): Promise<Reply> {
  const signal = call.abortSignal;
  return new Promise<Reply>((resolve, reject) => {
    const outgoing = request({
      method: call.method,
      path: line.prefix + path,
      headers,
      createConnection: () => channel,
    });
    let reply: Reply | undefined;

    const stop = (error: Error): void => {
      reject(error);
      (reply?.upgraded ?? reply?.response ?? outgoing).destroy(error);
    };
    const abort = (): void => stop(signal?.reason);
    const lose = (cause?: unknown): void => {
      if (reply?.upgraded || reply?.response.complete) return;
      stop(isPctlError(cause) ? cause : new ConnectionLost(line.description, cause));
    };
    const finish = (): void => {
      signal?.removeEventListener('abort', abort);
      channel.off('close', closed).off('free', finish);
    };
    const closed = (): void => {
      lose();
      finish();
    };
    channel.prependListener('close', closed).prependListener('free', finish);
    signal?.addEventListener('abort', abort);

    outgoing.on('error', lose);
    outgoing.on('response', (response) => {
      reply = { response };
      // A reply that comes before the upload has ended leaves the channel in the middle of a request.
      response.on('end', () => outgoing.writableEnded || channel.destroy());
      resolve(reply);
    });
    outgoing.on('upgrade', (response, upgraded, head) => {
      if (head.length > 0) upgraded.unshift(head);
      reply = { response, upgraded };
      resolve(reply);
    });
    if (signal?.aborted) abort();
    else if (!body || Buffer.isBuffer(body)) outgoing.end(body);
    else body.on('error', stop).pipe(outgoing);
  }).catch((error) => {
    channel.destroy();
    throw error;
  });
}
