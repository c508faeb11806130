import type { Engine } from '../base/types';
import type { Call } from '../connection/call';

/** For the requests whose methods in dockerode take no signal, or not the query that is needed. */
export function get<T>(
  engine: Engine,
  path: string,
  more: Pick<Call, 'isStream' | 'abortSignal' | 'authconfig'> = {},
): Promise<T> {
  return new Promise((resolve, reject) => {
    const call = { path, method: 'GET', statusCodes: { 200: true }, ...more };
    engine.docker.modem.dial(call, (error, result) => (error ? reject(error) : resolve(result as T)));
  });
}
