import type { Diagnostic } from '../base/diagnostics';
import { sha256 } from '../base/json';
import { differenceOf } from '../plan/changes';
import { reasons } from '../plan/reasons';

/** What a digest was made from: the signature of each file or setting, by name. A folder's name ends in `/`. */
export type Manifest = Map<string, string>;

/** A manifest made small enough to store: below `depth`, a folder stands for all that is in it. */
export interface Outline {
  depth: number;
  hashes: Record<string, string>;
}

const MOST_NAMES = 4000;
const DEEPEST = 16;
const MOST_REASONS = 3;

export function digestManifest(manifest: Manifest): string {
  return sha256(
    [...manifest.keys()]
      .sort()
      .map((name) => `${name}\0${manifest.get(name)}\0`)
      .join(''),
  );
}

function fold(manifest: Manifest, depth: number): Map<string, string> {
  const folded = new Map<string, string>();
  for (const [name, signature] of manifest) {
    const parts = name.split('/');
    const key = parts.length > depth ? `${parts.slice(0, depth).join('/')}/` : name;
    folded.set(key, `${folded.get(key) ?? ''}${name} ${signature}\n`);
  }
  return folded;
}

function hashesOf(folded: Map<string, string>): Map<string, string> {
  return new Map([...folded].map(([name, text]) => [name, sha256(text).slice(0, 8)]));
}

export function outlineOf(manifest: Manifest): Outline {
  let depth = Math.min(
    DEEPEST,
    [...manifest.keys()].reduce((most, name) => Math.max(most, name.split('/').length + 1), 1),
  );
  let folded = fold(manifest, depth);
  while (folded.size > MOST_NAMES && depth > 0) folded = fold(manifest, --depth);
  return { depth, hashes: Object.fromEntries(hashesOf(folded)) };
}

/** Such as `src/db.ts changed`. */
export function differences(before: Outline, manifest: Manifest): Diagnostic[] {
  const old = new Map(Object.entries(before.hashes));
  const now = hashesOf(fold(manifest, before.depth));
  const changed = [...new Set([...now.keys(), ...old.keys()])].filter((name) => old.get(name) !== now.get(name));
  const files = changed.filter((name) => !name.endsWith('/') || (old.has(name) && now.has(name)));
  const named = (files.length > 0 ? files : changed).map((path) =>
    reasons.file({ path, how: differenceOf(old.get(path), now.get(path)) }),
  );
  const count = named.length - MOST_REASONS;
  return count > 1 ? [...named.slice(0, MOST_REASONS), reasons.moreFiles({ count })] : named;
}
