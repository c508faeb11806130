import { execFileSync } from 'node:child_process';
import { isIP } from 'node:net';

/** A certificate that is its own root, and its key, in PEM form. */
export function selfSigned(...names: string[]) {
  const alternatives = names.map((name) => `${isIP(name) ? 'IP' : 'DNS'}:${name}`).join();
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -days 2 -subj /CN=test';
  const args = [...request.split(' '), '-addext', `subjectAltName=${alternatives}`];
  const [key, cert] = execFileSync('openssl', args, { encoding: 'utf8', stdio: 'pipe' }).split(/(?=-----BEGIN CERT)/);
  return { cert, key };
}
