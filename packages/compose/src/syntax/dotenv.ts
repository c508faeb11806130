import type { Loading } from '../base/loading';
import { Invalid, type Origin, type Use } from '../base/node';
import { type Lookup, substitute } from './template';

/** A value from an env file, with the variables that it was made from. */
export interface Assignment extends Origin {
  value: string;
}

export type Assignments = Map<string, Assignment>;

export interface EnvFile {
  text: string;
  /** The file's name in messages. */
  file: string;
  /** Asked before the file's own earlier lines. */
  lookup: Lookup;
  /** Holds the assignments of earlier files, and receives those of this one. */
  into: Assignments;
}

const HEAD = /(?:export\s+)?([\p{L}\p{N}_.[\]\- \t\r\v\f\u0085\u00a0]*)(?:([=:])[^\S\n]*|(?=\n)|$)/uy;
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', $: '$$' };

function unescapeText(text: string): string {
  return text.replace(/\\(?:([abfnrtv$"\\])|0(\d{0,3}))/g, (_, letter?: string, digits = '') => {
    if (letter) return ESCAPES[letter] ?? letter;
    return /^[0-3][0-7]{2}$/.test(digits) ? String.fromCharCode(Number.parseInt(digits, 8)) : `\\${digits}`;
  });
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end < 0 ? text.length : end;
}

function readValue(text: string, start: number, expand: (text: string) => string): { value: string; end: number } {
  const quote = text[start];
  if (quote !== '"' && quote !== "'") {
    const end = lineEnd(text, start);
    const [value = ''] = text.slice(start, end).split(' #', 1);
    return { value: expand(value.trimEnd()), end };
  }
  let close = start + 1;
  while (close < text.length && text[close] !== quote) close += text[close] === '\\' ? 2 : 1;
  if (close >= text.length) throw new Invalid(`The quote (${quote}) is never closed`);
  const inner = text.slice(start + 1, close).replace(/\\(.)/gs, (pair, next) => (next === quote ? quote : pair));
  return { value: quote === "'" ? inner : expand(unescapeText(inner)), end: close + 1 };
}

/** Reads the format of `.env`, `env_file` and `label_file`. A name alone takes its value from `lookup`. */
export function readDotenv({ text, file, lookup, into }: EnvFile, loading: Loading): void {
  loading.spend({ file, line: 1 }, 1, text.length);
  const known: Lookup = (name) => lookup(name) ?? into.get(name)?.value;

  const readStatement = (start: number, at: Origin): number => {
    HEAD.lastIndex = start;
    const [head, written = '', separator] = HEAD.exec(text) ?? [];
    const name = written.trimEnd();
    if (head === undefined || name.includes(' ')) {
      throw new Invalid('Expected NAME=value, with a name made of letters, digits, "_", "." and "-"');
    }
    const uses: Use[] = [];
    const { value, end } = separator
      ? readValue(text, start + head.length, (raw) => substitute(raw, known, uses))
      : { value: lookup(name), end: start + head.length };
    loading.spend(at, 0, value?.length);
    if (value !== undefined)
      into.set(name, { ...at, value, uses: separator ? uses : [{ name, outcome: 'given', value }] });
    return end;
  };

  for (let index = 0, line = 1; index < text.length; ) {
    const start = index;
    const at = { file, line };
    if (text[index] === '#') index = lineEnd(text, index);
    else if (/[\s\u0085]/.test(text.charAt(index))) index++;
    else index = loading.attempt(at, '', () => readStatement(start, at)) ?? lineEnd(text, index);
    for (let passed = start; passed < index; passed++) if (text[passed] === '\n') line++;
  }
}

/** Reads `format: raw`, which is that of `docker run --env-file`: no quotes, no variables. */
export function readRawEnv({ text, file, lookup, into }: EnvFile, loading: Loading): void {
  loading.spend({ file, line: 1 }, 1, text.length);
  for (const [index, line] of text.split('\n').entries()) {
    const at = { file, line: index + 1 };
    const [, name = '', written] = /^([^=]*)(?:=(.*))?$/s.exec(line.trimStart()) ?? [];
    if (line.trim() === '' || name.startsWith('#')) continue;
    const value = written ?? lookup(name);
    if (!/^[^ \t]+$/.test(name)) loading.error(at, '', 'Expected NAME=value, with no space in the name');
    else if (value !== undefined) into.set(name, { ...at, value });
  }
}
