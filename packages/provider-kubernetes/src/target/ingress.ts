import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { connect, type Socket } from 'node:net';
import { checkServerIdentity, connect as secure, type TLSSocket } from 'node:tls';
import { type DomainAnswer, type DomainRequest, quote, type Route } from '@pctl/core/provider';
import type { Manifest } from '../api/kinds';
import type { Scope } from '../cluster/scope';

const CONNECT_MS = 3000;
/** A cloud's balancer takes this long to find new pods healthy. */
const PATIENCE_MS = 120_000;

/** Undefined if the address is out of this machine's reach, as that of a private balancer is. */
async function reach(host: string, port: number): Promise<Socket | undefined> {
  const socket = connect({ host, port }).on('error', () => undefined);
  return once(socket, 'connect', { signal: AbortSignal.timeout(CONNECT_MS) }).then(
    () => socket,
    () => void socket.destroy(),
  );
}

async function statusOf(connection: Socket, name: string, { path, signal }: DomainRequest): Promise<DomainAnswer> {
  try {
    const headers = { Host: name, 'User-Agent': 'pctl', Connection: 'close' };
    const sent = request({ createConnection: () => connection, path, headers, signal }).on('error', () => undefined);
    const [response] = (await once(sent.end(), 'response')) as [IncomingMessage];
    return { status: response.on('error', () => undefined).statusCode };
  } catch (error) {
    return { error: signal.aborted ? 'no answer came in time' : quote(error) };
  }
}

/** Any certificate is accepted: the question is what visitors get. Undefined if the controller gives none. */
function handshake(socket: Socket, servername: string, signal: AbortSignal): Promise<TLSSocket | undefined> {
  const secured = secure({ socket, servername, rejectUnauthorized: false }).on('error', () => undefined);
  return once(secured, 'secureConnect', { signal }).then(
    () => secured,
    () => undefined,
  );
}

function lacksCertificate({ spec }: Manifest<'Ingress'>, host: string): DomainAnswer['certificate'] {
  const secret = spec?.tls?.find(({ hosts }) => hosts?.includes(host))?.secretName;
  return { problem: `The ingress has no certificate for ${host}; it looks for one in the Secret "${secret}"` };
}

/** Requests a domain from this machine, at the address that a controller has given its Ingress. That needs no DNS record. */
export async function requestDomain(scope: Scope, route: Route, probe: DomainRequest): Promise<DomainAnswer> {
  const { host, path, tls } = route;
  const ingress = (await scope.list('Ingress')).find(({ spec }) =>
    spec?.rules?.some((rule) => rule.host === host && rule.http?.paths.some((each) => each.path === path)),
  );
  if (!ingress) return { error: 'it has no Ingress' };
  const [{ ip, hostname: address = ip } = {}] = ingress.status?.loadBalancer?.ingress ?? [];
  if (!address) return { unseen: 'no ingress controller has given it an address yet' };
  const socket = await reach(address, tls ? 443 : 80);
  if (!socket) return { unseen: `this machine cannot reach the ingress at ${quote(address)}` };

  const name = host.replace('*', 'pctl-check');
  try {
    if (!tls) return { ...(await statusOf(socket, name, probe)), patienceMs: PATIENCE_MS };
    const secured = await handshake(socket, name, probe.signal);
    if (!secured)
      return { unseen: 'the ingress makes no TLS connection for it', certificate: lacksCertificate(ingress, host) };
    const isOthers = checkServerIdentity(name, secured.getPeerCertificate()) !== undefined;
    const certificate = isOthers ? lacksCertificate(ingress, host) : undefined;
    return { ...(await statusOf(secured, name, probe)), certificate, patienceMs: PATIENCE_MS };
  } finally {
    socket.destroy();
  }
}
