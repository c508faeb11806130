import { isIP } from 'node:net';

export type Protocol = 'tcp' | 'udp' | 'sctp';

export interface Port {
  container: number;
  protocol: Protocol;
  /** The outer port. Absent: the target picks a free one. */
  host?: number;
  /** With `host`, a range from which the target picks a free port. */
  hostEnd?: number;
  /** The host's address to listen on. Absent: all of them. */
  address?: string;
}

const PORT = /^(?:(?:(\[[^\]]*\]|[\da-fA-F.:]*):)?(\d+(?:-\d+)?)?:)?(\d+(?:-\d+)?)(?:\/(tcp|udp|sctp))?$/;

function parseRange(text: string): [number, number] | undefined {
  const [first = 0, last = first] = text.split('-').map(Number);
  return first >= 1 && first <= last && last <= 65535 ? [first, last] : undefined;
}

/** The first port of an entry, and how many it stands for. */
function readEntry(value: string | number): { first: Port; count: number } | undefined {
  const text = String(value);
  const match = text.length <= 100 ? PORT.exec(text) : null;
  if (!match) return undefined;
  const [, written, outer, inner = '', protocol = 'tcp'] = match;
  const address = written?.replace(/^\[(.*)\]$/, '$1') || undefined;
  const picked = text.includes(':') && Number(outer ?? 0) === 0;
  const container = parseRange(inner);
  const host = picked ? undefined : parseRange(outer ?? inner);
  if (!container || (!picked && !host) || (address && !isIP(address))) return undefined;

  const count = container[1] - container[0] + 1;
  const hostCount = host ? host[1] - host[0] + 1 : count;
  if (count > 1 && hostCount !== count) return undefined;
  const first = {
    container: container[0],
    protocol: protocol as Protocol,
    ...(host && { host: host[0] }),
    ...(host && hostCount > count && { hostEnd: host[1] }),
    ...(address && { address }),
  };
  return { first, count };
}

/** How many ports an entry stands for, without listing them. Zero if it is malformed. */
export function countPorts(value: string | number): number {
  return readEntry(value)?.count ?? 0;
}

/**
 * Reads `[[ADDRESS:][OUTER]:]CONTAINER[/PROTOCOL]`, with one entry for each container port of a range.
 * A lone port is the same on both sides; an outer port of 0, or an empty one, is picked by the target.
 */
export function parsePort(value: string | number): Port[] | undefined {
  const entry = readEntry(value);
  if (!entry) return undefined;
  const { first, count } = entry;
  return Array.from({ length: count }, (_, offset) => ({
    ...first,
    container: first.container + offset,
    ...(first.host !== undefined && { host: first.host + offset }),
  }));
}

/** The form that `parsePort` reads. `picked` stands for an outer port that the target picks. */
export function formatPort({ address, host, hostEnd, container, protocol }: Port, picked = '0'): string {
  const where = address ? `${address.includes(':') ? `[${address}]` : address}:` : '';
  const outer = `${host ?? picked}${hostEnd ? `-${hostEnd}` : ''}`;
  return `${where}${outer}:${container}${protocol === 'tcp' ? '' : `/${protocol}`}`;
}

/** A port that only one container on a host can hold. */
export function isFixed(port: Port): port is Port & { host: number } {
  return port.host !== undefined && port.hostEnd === undefined;
}

export function isWildcard(address: string | undefined): boolean {
  return !address || address === '0.0.0.0' || address === '::';
}

/** Whether two ports cannot both be open on one host. */
export function portsCollide(a: Port, b: Port): boolean {
  if (!isFixed(a) || !isFixed(b) || a.host !== b.host || a.protocol !== b.protocol) return false;
  if (!a.address || !b.address) return true;
  return isIP(a.address) === isIP(b.address) && (a.address === b.address || [a.address, b.address].some(isWildcard));
}
