import { isPctlError, PctlError, quote } from '@pctl/core/provider';

const BAD_CREDENTIALS =
  /^(UnrecognizedClient|InvalidClientTokenId|InvalidSignature|IncompleteSignature|SignatureDoesNotMatch|ExpiredToken)/;
const THROTTLED = /^(Throttl|TooManyRequests|RequestLimitExceeded)/;

/** What AWS tells only in words, with no error code of its own. */
export const PHRASES = { noCredentials: /from any providers/, noStack: /does not exist/ };

interface SdkError extends Error {
  code?: string;
  $metadata?: { httpStatusCode?: number; attempts?: number };
}

export const isDenied = (error: Error): boolean => error.name.startsWith('AccessDenied');

/** For `catch`: turns the errors with these names into undefined. */
export function ignoring(...names: string[]): (error: Error) => undefined {
  return (error) => {
    if (names.includes(error.name)) return undefined;
    throw error;
  };
}

/** For `catch`: says what could not be done and what to do about it. `action` is the call's name in IAM. */
export function failing(what: string, action: string): (error: SdkError) => never {
  return (error) => {
    if (isPctlError(error) || error.name === 'AbortError') throw error;
    const { httpStatusCode: status, attempts = 1 } = error.$metadata ?? {};
    const said = (quote(error).split('\n')[0] || error.code || error.name).replace(/\.$/, '');
    const fail = (code: PctlError['code'], why: string): PctlError => new PctlError(code, `Cannot ${what}: ${why}`);
    // What AWS says about a bad signature repeats the request, session token included.
    if (BAD_CREDENTIALS.test(error.name))
      throw fail('unreachable', `AWS did not accept the credentials (${error.name}); check or renew them`);
    if (isDenied(error) || status === 403) throw fail('failed', `access denied, and ${action} is needed (${said})`);
    if (THROTTLED.test(error.name) || status === 429)
      throw fail('failed', `AWS is still limiting requests after ${attempts} tries; try again later`);
    throw status ? fail('failed', `${said} (${error.name})`) : fail('unreachable', `AWS cannot be reached (${said})`);
  };
}
