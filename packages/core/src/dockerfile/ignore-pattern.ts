import { posix, sep } from 'node:path';

const LONGEST_PATTERN = 4096;
/** With more, a regular expression's backtracking grows with that power of a name's length. */
const MOST_BACKTRACKED = 2;
const ANY_FOLDERS = '(.*/)?';
/** One step of what `sourceOf` writes: any folders, or a character, class or escape that may repeat. */
const STEP = /\(\.\*\/\)\?|(?:\\u\{\w+\}|\\.|\[(?:\\.|[^\]\\])*\]|.)\*?/gsu;
/** What Go's regular expressions have, and JavaScript's spell otherwise. */
const GO_SYNTAX: Record<string, string> = {
  '\\a': '\\u{7}',
  '\\A': '^',
  '\\z': '$',
  '[:alnum:]': '0-9A-Za-z',
  '[:alpha:]': 'A-Za-z',
  '[:blank:]': '\\t ',
  '[:digit:]': '0-9',
  '[:lower:]': 'a-z',
  '[:punct:]': '!-/:-@[-`{-~',
  '[:space:]': '\\t-\\r ',
  '[:upper:]': 'A-Z',
  '[:word:]': '\\w',
  '[:xdigit:]': '0-9A-Fa-f',
};

export interface IgnorePattern {
  /** It began with `!`. */
  isException: boolean;
  /** Without that, and from the context's root. */
  text: string;
  /** Whether it names this very path. */
  matches(path: string): boolean;
}

function clean(path: string): string {
  return posix.normalize(path.replaceAll(sep, '/')).replace(/(?<=.)\/$/, '');
}

/** The regular expression that Docker makes of a pattern. */
function sourceOf(pattern: string): string {
  return pattern.replace(/\\.|\[:[a-z]+:\]|\*\*\/?|[*?.+()|{}$]/gsu, (token, at: number) => {
    if (token.startsWith('**')) return at + token.length === pattern.length ? '.*' : ANY_FOLDERS;
    if (token === '*') return '[^/]*';
    if (token === '?') return '[^/]';
    if (/^\[|^\\[aAz]/.test(token)) return GO_SYNTAX[token] ?? token;
    if (/^\\[bBdDfnrsStvwW]/.test(token)) return token;
    return `\\u{${token.replace(/^\\/, '').codePointAt(0)?.toString(16)}}`;
  });
}

/** Marks each position of `path` at which a step can end, given those at which it can start. */
type Advance = (path: string, starts: boolean[]) => boolean[];

function advanceOf(step: string): Advance {
  if (step === ANY_FOLDERS) {
    return (path, starts) => {
      const first = starts.indexOf(true);
      return starts.map((isStart, at) => isStart || (first >= 0 && at > first && path[at - 1] === '/'));
    };
  }
  const repeats = isRepeated(step);
  const once = new RegExp(repeats ? step.slice(0, -1) : step, 'suy');
  return (path, starts) => {
    const ends = starts.map((isStart) => repeats && isStart);
    for (let at = 0; at < starts.length; at++) {
      once.lastIndex = at;
      if ((repeats ? ends : starts)[at] && once.test(path)) ends[once.lastIndex] = true;
    }
    return ends;
  };
}

function isRepeated(step: string): boolean {
  return step === ANY_FOLDERS || step.endsWith('*');
}

function regexpMatcherOf(source: string): (path: string) => boolean {
  const steps = (source.match(STEP) ?? []).map((step) => (step === ']' ? '\\]' : step));
  const whole = new RegExp(`^${steps.join('')}$`, 'su');
  if (steps.filter(isRepeated).length <= MOST_BACKTRACKED) return (path) => whole.test(path);
  const advances = steps.map(advanceOf);
  return (path) => {
    let reached = Array.from({ length: path.length + 1 }, (_, at) => at === 0);
    for (const advance of advances) {
      reached = advance(path, reached);
      if (!reached.includes(true)) return false;
    }
    return reached[path.length] === true;
  };
}

/** Docker compares plain text where it can, and a leading `**` then stands for any start, not only for whole folders. */
function matcherOf(pattern: string): (path: string) => boolean {
  const isPlain = (text: string): boolean => !/[*?[\]\\]/.test(text);
  const [start, end] = [pattern.slice(0, -2), pattern.slice(2)];
  if (isPlain(pattern)) return (path) => path === pattern;
  if (pattern.startsWith('**') && isPlain(end)) return (path) => `/${path}`.endsWith(end);
  if (pattern.endsWith('**') && isPlain(start)) return (path) => path.startsWith(start);
  return regexpMatcherOf(sourceOf(pattern));
}

/** Reads a line of a `.dockerignore`. Undefined if it holds no pattern; throws if it holds a malformed one. */
export function parseIgnorePattern(written: string): IgnorePattern | undefined {
  const line = written.trim();
  if (line === '' || line === '!' || written.startsWith('#')) return undefined;
  if (line.length > LONGEST_PATTERN) throw new Error(`A pattern has ${LONGEST_PATTERN} characters at most`);
  const isException = line.startsWith('!');
  const text = clean(line.slice(isException ? 1 : 0).trim()).replace(/^\/(?=.)/, '');
  return { isException, text, matches: matcherOf(text) };
}
