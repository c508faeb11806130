const NANOSECONDS: Record<string, bigint> = {
  ns: 1n,
  us: 1000n,
  µs: 1000n,
  μs: 1000n,
  ms: 1_000_000n,
  s: 1_000_000_000n,
  m: 60_000_000_000n,
  h: 3_600_000_000_000n,
  d: 86_400_000_000_000n,
  w: 604_800_000_000_000n,
};
const DURATION_PART = /(?=\.?\d)(\d*)(?:\.(\d*))?([nuµμm]s|[smhdw])/g;
const SIZE = /^(\+?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?) ?(?:([kmgtp])(?:i?b)?|b)?$/i;
const MAX_LENGTH = 100;

/** Nanoseconds in `1m30s`, `1.5h` or `2d`. Only zero may go without a unit. */
export function parseNanoseconds(text: string): number | undefined {
  const body = text.replace(/^[-+]/, '');
  if (body === '0') return 0;
  if (body === '' || body.length > MAX_LENGTH || body.replace(DURATION_PART, '') !== '') return undefined;
  let total = 0n;
  for (const [, whole, decimals = '', unit = ''] of body.matchAll(DURATION_PART)) {
    total += (BigInt(whole + decimals) * (NANOSECONDS[unit] ?? 0n)) / 10n ** BigInt(decimals.length);
  }
  return total < 2n ** 63n ? Number(text.startsWith('-') ? -total : total) : undefined;
}

/** A duration as Compose prints it: `1h0m0s`, `1m30s`, `500ms`. */
export function formatNanoseconds(duration: number): string {
  if (duration < 0) return `-${formatNanoseconds(-duration)}`;
  if (duration === 0) return '0s';
  if (duration < 1e3) return `${duration}ns`;
  if (duration < 1e6) return `${duration / 1e3}µs`;
  if (duration < 1e9) return `${duration / 1e6}ms`;
  const minutes = Math.floor(duration / 6e10);
  const seconds = `${((duration % 6e10) / 1e9).toFixed(9).replace(/\.?0+$/, '')}s`;
  if (minutes === 0) return seconds;
  return `${minutes >= 60 ? `${Math.floor(minutes / 60)}h` : ''}${minutes % 60}m${seconds}`;
}

/** Bytes in `512m`, `1.5GB` or `256000000`. Units are powers of 1024, and -1 means no limit. */
export function parseSize(text: string): number | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  if (/^-\d+$/.test(text)) return Number(text);
  const [, amount, unit] = SIZE.exec(text) ?? [];
  const bytes = Math.trunc(Number(amount) * 1024 ** (unit ? 'kmgtp'.indexOf(unit.toLowerCase()) + 1 : 0));
  return Number.isFinite(bytes) ? bytes : undefined;
}
