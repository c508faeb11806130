import { timingSafeEqual } from 'node:crypto';
import { sha256 } from '@pctl/core/provider';
import type { MiddlewareHandler } from 'hono';
import { RequestError } from '../errors';

/** Git sends the token as a password. A browser may remember one of those and send it for any site, so only git may. */
function offered(header: string, isGit: boolean): string {
  const [, scheme = '', value = ''] = /^(\w+) +(\S+)$/.exec(header) ?? [];
  if (scheme.toLowerCase() === 'bearer') return value;
  const login = isGit && scheme.toLowerCase() === 'basic' ? Buffer.from(value, 'base64').toString() : '';
  return login.slice(login.indexOf(':') + 1);
}

export function requireToken(token: string): MiddlewareHandler {
  const expected = Buffer.from(sha256(token));
  return async (context, next) => {
    const isGit = context.req.path.startsWith('/git/');
    const given = offered(context.req.header('Authorization') ?? '', isGit);
    if (timingSafeEqual(Buffer.from(sha256(given)), expected)) return next();
    context.header('WWW-Authenticate', `${isGit ? 'Basic' : 'Bearer'} realm="pctl"`);
    throw new RequestError('unauthorized', 'The token is missing or wrong');
  };
}
