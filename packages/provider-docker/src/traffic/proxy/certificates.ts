import { quote } from '@pctl/core/provider';

/** Why an authority has given no certificate. */
export type Cause = 'dns' | 'unreachable' | 'elsewhere' | 'caa' | 'rate-limit' | 'authority';

export interface FailedCertificate {
  state: 'failed';
  cause: Cause;
  /** The words of the authority, or of the attempt to reach it. */
  detail: string;
}

/** `pending` has been asked for, with no verdict yet. */
export type Certificate = { state: 'valid' | 'expired'; expiresAt: Date } | { state: 'pending' } | FailedCertificate;

/** By the type of an ACME problem (RFC 8555, section 6.7). */
const CAUSES = new Map<string, Cause>([
  ['dns', 'dns'],
  ['connection', 'unreachable'],
  ['unauthorized', 'elsewhere'],
  ['incorrectResponse', 'elsewhere'],
  ['tls', 'elsewhere'],
  ['caa', 'caa'],
  ['rateLimited', 'rate-limit'],
]);

const EXPLANATIONS: Record<Cause, string> = {
  dns: 'its name does not resolve; point its DNS record at this host',
  unreachable: 'the authority cannot connect to it; check its DNS records, and that ports 80 and 443 are open',
  elsewhere: 'its name points to another server; point its A and AAAA records at this host',
  caa: 'its CAA record does not allow this authority',
  'rate-limit': "the authority's rate limit was reached",
  authority: 'the authority could not be reached, or refused',
};

export function explainCertificate(name: string, { cause, detail }: FailedCertificate): string {
  return `${name} has no certificate: ${EXPLANATIONS[cause]} (${quote(detail)}). The proxy keeps trying`;
}

function parseLine(line: string): { identifier?: unknown; error?: unknown } {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    return {};
  }
}

/** What the issuer's log says of a name that has no certificate. Pure. */
export function certificateInLog(name: string, lines: string[]): Certificate {
  const failure = lines.map(parseLine).findLast(({ identifier, error }) => identifier === name && error);
  if (!failure) return { state: 'pending' };
  const error = String(failure.error);
  const [, type = '', detail = error] = /urn:ietf:params:acme:error:(\w+) - (.+)/s.exec(error) ?? [];
  // Some authorities count a name that does not resolve as a failure to connect.
  const cause = CAUSES.get(/could not resolve/.test(detail) ? 'dns' : type) ?? 'authority';
  return { state: 'failed', cause, detail };
}
