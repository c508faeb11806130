import { isMap } from '../base/json';
import type { Path } from '../stack/issues';
import { Written } from './yaml';

/** The null that an expression gave, which remembers the expression for messages. */
export class Unset {
  constructor(readonly expression: string) {}
}

export function isContainer(value: unknown): value is Record<string, unknown> | unknown[] {
  return Array.isArray(value) || (isMap(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value)));
}

/** Maps whose values are text, whatever YAML makes of them. */
const TEXT_MAPS = new Set(['env', 'args', 'labels', 'annotations', 'sysctls']);

const MAX_VALUES = 1_000_000;
const MAX_DEPTH = 128;

/** Counts the values made for one stack, since aliases and `self` can multiply a small file without end. */
export class Budget {
  private left = MAX_VALUES;

  spend(depth: number): void {
    if (depth > MAX_DEPTH) throw new Error(`Values are nested or chained deeper than ${MAX_DEPTH} levels`);
    if (--this.left < 0) throw new Error('The stack expands to more than a million values');
  }
}

/** A deep copy as plain data. `unset` learns where expressions gave null. */
export function toPlain(root: unknown, unset?: Map<string, string>): unknown {
  const budget = new Budget();
  const copy = (value: unknown, path: Path): unknown => {
    budget.spend(path.length);
    if (value instanceof Written)
      return path[0] === 'services' && TEXT_MAPS.has(String(path.at(-2))) ? value.text : value.value;
    if (value instanceof Unset) {
      unset?.set(path.join('.'), value.expression);
      return null;
    }
    if (!isContainer(value)) return value;
    if (Array.isArray(value)) return value.map((item, index) => copy(item, [...path, index]));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item, [...path, key])]));
  };
  return copy(root, []);
}
