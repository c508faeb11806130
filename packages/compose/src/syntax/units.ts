import { nanosecondsIn } from '@pctl/core/internal';
import { parseBytes } from '@pctl/core/provider';

/** Compose's durations may have a sign, and must fit in 64 bits. Only zero may go without a unit. */
export function parseNanoseconds(text: string): number | undefined {
  const body = text.replace(/^[-+]/, '');
  const total = body === '0' ? 0n : nanosecondsIn(body);
  if (total === undefined || total >= 2n ** 63n) return undefined;
  return Number(text.startsWith('-') ? -total : total);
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

/** Compose takes `1GiB` but not `1Gi`, drops a fraction of a byte, and reads -1 as no limit. */
export function parseSize(text: string): number | undefined {
  if (/^-\d{1,99}$/.test(text)) return Number(text);
  return /i$/i.test(text) ? undefined : parseBytes(text, { round: Math.trunc });
}
