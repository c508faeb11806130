import { relative, sep } from 'node:path';
import type { Ulimit } from '../schema/common';
import type { Checker } from '../validator/checker';

export function isEmpty(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length === 0 : !value;
}

/** Leaves out what is absent or empty, which Docker treats alike. Undefined if nothing remains. */
export function compact<Value extends object>(value: Value): Value | undefined {
  const entries = Object.entries(value).filter(([, member]) => !isEmpty(member));
  return entries.length > 0 ? (Object.fromEntries(entries) as Value) : undefined;
}

/** A path that was written relative stays so: it belongs to the project, and travels with it to a server. */
export function asWritten(path: string, here: Checker): string {
  if (!here.isRelative) return path;
  const way = relative(here.project.dir, path).split(sep).join('/');
  return /^\.\.(\/|$)/.test(way) ? way : `./${way}`.replace(/\/$/, '');
}

export function mapValues<From, To>(
  values: Record<string, From> | undefined,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(values ?? {}).map(([key, value]) => [key, change(value, key)]));
}

/** The variables that have a value. The engine is sent `name=value`, so a name that holds `=` ends there. */
export function withValues(variables: Record<string, string | null> = {}): Record<string, string> {
  const entries = Object.entries(variables).flatMap(([name, value]) => {
    const entry = value === null ? name : `${name}=${value}`;
    const at = entry.indexOf('=');
    return at > 0 ? [[entry.slice(0, at), entry.slice(at + 1)]] : [];
  });
  return Object.fromEntries(entries);
}

export function hostEntries(hosts: string[] | undefined): string[] | undefined {
  return hosts?.map((entry) => entry.replace('=', ':'));
}

export function limitPairs(ulimits: Record<string, Ulimit> | undefined): Record<string, Exclude<Ulimit, number>> {
  return mapValues(ulimits, (limit) => (typeof limit === 'number' ? { soft: limit, hard: limit } : limit));
}

/** Zero, to Docker, means the default. */
export function milliseconds(nanoseconds: number | undefined): string | undefined {
  return nanoseconds && nanoseconds > 0 ? `${Math.ceil(nanoseconds / 1e6)}ms` : undefined;
}
