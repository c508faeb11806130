import { posix } from 'node:path';

const LONGEST_PATTERN = 4096;
/** With more, a regular expression's backtracking grows with that power of a name's length. */
const MOST_BACKTRACKED = 2;
const ANY_FOLDERS = '(.*/)?';
/** One step of what `sourceOf` writes: any folders, or a character, class or escape that may repeat. */
const STEP = /\(\.\*\/\)\?|(?:\\.|\[(?:\\.|[^\]\\])*\]|.)\*?/gs;

export interface IgnorePattern {
  /** It began with `!`. */
  isException: boolean;
  /** Whether it names this path, given as its parts, or a folder above it. */
  covers(parts: string[]): boolean;
}

function clean(path: string): string {
  return posix.normalize(path).replace(/(?<=.)\/$/, '');
}

/** These would be read as parts of a regular expression, as in `+page.svelte` or `app/(shop)`. */
function literally(pattern: string): string {
  return pattern.replace(/\\.|\[[^\]]*\]|([+()|{}])/g, (text, special) => (special ? `[${special}]` : text));
}

/** The regular expression that Docker makes of a pattern. */
function sourceOf(pattern: string): string {
  return pattern.replace(/\\.|\*\*\/?|[*?.$]/gs, (token, at: number) => {
    if (token.startsWith('**')) return at + token.length === pattern.length ? '.*' : ANY_FOLDERS;
    if (token === '*') return '[^/]*';
    if (token === '?') return '[^/]';
    return token.length === 1 ? `\\${token}` : token;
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
  const once = new RegExp(repeats ? step.slice(0, -1) : step, 'y');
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
  return step === ANY_FOLDERS || (step.endsWith('*') && step !== '\\*');
}

function matcherOf(source: string): (path: string) => boolean {
  const whole = new RegExp(`^${source}$`);
  const steps: string[] = source.match(STEP) ?? [];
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

/** Reads a trimmed line of a `.dockerignore`. Undefined if it holds no pattern; throws if it holds a malformed one. */
export function parseIgnorePattern(line: string): IgnorePattern | undefined {
  if (line === '' || line === '!' || line.startsWith('#')) return undefined;
  if (line.length > LONGEST_PATTERN) throw new Error(`A pattern has ${LONGEST_PATTERN} characters at most`);
  const isException = line.startsWith('!');
  const pattern = clean(literally(line.slice(isException ? 1 : 0).trim())).replace(/^\/(?=.)/, '');
  const matches = matcherOf(sourceOf(pattern));
  const folders = pattern.split('/');
  const fewest = folders.filter((folder) => folder !== '**').length;
  const most = folders.includes('**') ? Number.POSITIVE_INFINITY : fewest;
  const covers = (parts: string[]): boolean => {
    if (matches(parts.join('/'))) return true;
    for (let depth = fewest; depth < parts.length && depth <= most; depth++)
      if (matches(parts.slice(0, depth).join('/'))) return true;
    return false;
  };
  return { isException, covers };
}
