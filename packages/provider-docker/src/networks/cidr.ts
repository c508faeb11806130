import { isIPv4 } from 'node:net';

/** A run of IPv4 addresses, as numbers. */
export interface Block {
  first: number;
  size: number;
}

export function parseAddress(address: string): number {
  return address.split('.').reduce((sum, part) => sum * 256 + Number(part), 0);
}

export function formatAddress(address: number): string {
  return [24, 16, 8, 0].map((shift) => (address >>> shift) & 255).join('.');
}

/** Undefined for anything but an IPv4 subnet. */
export function parseBlock(cidr = ''): Block | undefined {
  const [address = '', prefix] = cidr.split('/');
  if (!isIPv4(address) || !prefix) return undefined;
  const size = 2 ** (32 - Number(prefix));
  return { first: parseAddress(address) - (parseAddress(address) % size), size };
}

export function formatBlock({ first, size }: Block): string {
  return `${formatAddress(first)}/${32 - Math.log2(size)}`;
}

export function overlaps(a: Block, b: Block): boolean {
  return a.first < b.first + b.size && b.first < a.first + a.size;
}
