import { promisify } from 'node:util';
import type { Engine } from '../base/types';
import { type Call, getCall } from './call';

/** For the requests whose methods in dockerode take no signal or query, or read a long reply into memory. */
export function get<Reply>({ api: { modem } }: Engine, path: string, more: Partial<Call> = {}): Promise<Reply> {
  return promisify(modem.dial).call(modem, { ...getCall(path), ...more }) as Promise<Reply>;
}
