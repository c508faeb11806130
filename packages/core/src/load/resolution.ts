import { messageOf } from '../base/errors';
import { MAX_FILE_BYTES } from '../base/text';
import type { Path, PathProblem } from '../stack/issues';
import { type Expression, type Part, parseExpressions } from './expression';
import { Budget, isContainer, toPlain, Unset } from './values';
import { Written } from './yaml';

/** Gives a key's value, or undefined if there is none. `fallback` evaluates the expression's own, if it has one. */
export type Lookup = (key: unknown, fallback: () => Promise<unknown>, hasFallback: boolean) => Promise<unknown>;

/** A failure that has been reported at the place where it arose. */
class Reported extends Error {}

function textOf(value: unknown): string {
  if (value instanceof Written) return value.text;
  if (value instanceof Unset) throw new Error(`${value.expression} is not set; set it or give it a fallback`);
  if (typeof value === 'object') {
    const kind = value === null ? 'null' : Array.isArray(value) ? 'list' : 'map';
    throw new Error(`A ${kind} cannot be part of a text`);
  }
  return String(value);
}

function childOf(value: unknown, key: string): unknown {
  return isContainer(value) && Object.prototype.propertyIsEnumerable.call(value, key)
    ? Reflect.get(value, key)
    : undefined;
}

/** One pass over a stack. A value that cannot be resolved stays as written, and is listed in `problems`. */
export class Resolution {
  readonly problems: PathProblem[] = [];
  private readonly done = new Map<string, unknown>();
  private readonly failed = new Set<string>();
  private readonly budget = new Budget();

  constructor(
    private readonly root: unknown,
    private readonly lookups: ReadonlyMap<string, Lookup>,
  ) {}

  run(): Promise<unknown> {
    return this.value(this.root, [], []);
  }

  /** `trail` lists the expressions that are waiting for this value. */
  private async value(value: unknown, path: Path, trail: Path[]): Promise<unknown> {
    this.budget.spend(path.length + trail.length);
    if (typeof value === 'string' && value.includes('${')) {
      return this.text(value, path, trail).catch((error: unknown) => {
        if (trail.length > 0) throw error;
        return value;
      });
    }
    if (!isContainer(value)) return value;
    const entries: [string, unknown][] = [];
    for (const [key, item] of Object.entries(value)) entries.push([key, await this.value(item, [...path, key], trail)]);
    return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  }

  private async text(text: string, path: Path, trail: Path[]): Promise<unknown> {
    const id = JSON.stringify(path);
    if (this.done.has(id)) return this.done.get(id);
    if (this.failed.has(id)) throw new Reported();
    try {
      const start = trail.findIndex((waiting) => JSON.stringify(waiting) === id);
      if (start >= 0) {
        throw new Error(
          `Circular reference: ${[...trail.slice(start), path].map((step) => step.join('.')).join(' -> ')}`,
        );
      }
      const parts = parseExpressions(text, (name) => this.lookups.has(name));
      this.done.set(id, await this.parts(parts, [...trail, path]));
      return this.done.get(id);
    } catch (error) {
      if (!(error instanceof Reported)) this.problems.push({ path, message: messageOf(error) });
      this.failed.add(id);
      throw new Reported();
    }
  }

  private async parts(parts: Part[], trail: Path[]): Promise<unknown> {
    const [only] = parts;
    if (parts.length === 1 && typeof only === 'object') return this.expression(only, trail);
    let text = '';
    for (const part of parts) {
      text += typeof part === 'string' ? part : textOf(await this.expression(part, trail));
      if (text.length > MAX_FILE_BYTES) throw new Error('The text expands to more than 10 MB');
    }
    return text;
  }

  private async expression({ resolver, key, fallback }: Expression, trail: Path[]): Promise<unknown> {
    const lookup = this.lookups.get(resolver);
    if (!lookup && resolver !== 'self') throw new Error(`Resolver "${resolver}" not found`);
    const name = await this.parts(key, trail);
    if (name instanceof Unset) textOf(name);
    const otherwise = async (): Promise<unknown> => fallback && this.parts(fallback, trail);
    const value = lookup
      ? await lookup(toPlain(name), otherwise, fallback !== undefined)
      : ((await this.self(textOf(name), trail)) ?? (await otherwise()));
    return value ?? new Unset(`\${${resolver}:${key.map((part) => (typeof part === 'string' ? part : '…')).join('')}}`);
  }

  private async self(dotted: string, trail: Path[]): Promise<unknown> {
    const keys = dotted.split('.');
    let value = this.root;
    let depth = 0;
    while (depth < keys.length && isContainer(value)) value = childOf(value, keys[depth++] ?? '');
    // The path may lead through an expression, and goes on in its result.
    const found = keys.slice(depth).reduce(childOf, await this.value(value, keys.slice(0, depth), trail));
    return found instanceof Unset ? undefined : found;
  }
}
