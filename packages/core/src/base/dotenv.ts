/** What differs between the env files of a `pctl.yaml` and those of Compose. */
export interface DotenvDialect {
  /** Sticky. Matches up to the value, and captures the name and the separator, if there is one. */
  head: RegExp;
  /** What starts a comment after a value that has no quotes. */
  comment: RegExp;
  /** The quotes within which `\` keeps the next character from closing them. */
  escapingQuotes: string;
  /** Sticky. What must follow a closing quote. */
  afterQuote?: RegExp;
}

export type DotenvEntry =
  /** `value` is as written, less its quotes. A name that stands alone has none. */
  | { line: number; name: string; value?: string; quote?: string; fault?: undefined }
  | { line: number; fault: 'malformed' | 'unclosed'; quote?: string };

function matchAt(pattern: RegExp, text: string, index: number): string[] | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end < 0 ? text.length : end;
}

/** The entry that starts at `index`, and where it ends. A faulty one ends with its line. */
function readEntry(text: string, index: number, line: number, dialect: DotenvDialect): [DotenvEntry, number] {
  const [head = '', written, separator] = matchAt(dialect.head, text, index) ?? [];
  const name = written?.trimEnd();
  if (name === undefined || name.includes(' ')) return [{ line, fault: 'malformed' }, lineEnd(text, index)];
  const start = index + head.length;
  if (!separator) return [{ line, name }, start];

  const quote = text.charAt(start);
  if (quote !== '"' && quote !== "'") {
    const end = lineEnd(text, start);
    const [value = ''] = text.slice(start, end).split(dialect.comment, 1);
    return [{ line, name, value: value.trim() }, end];
  }
  const escapes = dialect.escapingQuotes.includes(quote);
  let close = start + 1;
  while (close < text.length && text[close] !== quote) close += escapes && text[close] === '\\' ? 2 : 1;
  const isClosed = close < text.length && (!dialect.afterQuote || matchAt(dialect.afterQuote, text, close + 1));
  if (!isClosed) return [{ line, fault: 'unclosed', quote }, lineEnd(text, index)];
  return [{ line, name, value: text.slice(start + 1, close), quote }, close + 1];
}

/** Reads an env file whose line ends are LF. Node's own parser would cut the password `a#b` short. */
export function* parseDotenv(text: string, dialect: DotenvDialect): Generator<DotenvEntry> {
  for (let index = 0, line = 1; index < text.length; ) {
    const start = index;
    if (text[index] === '#') index = lineEnd(text, index);
    else if (/[\s\u0085]/.test(text.charAt(index))) index++;
    else {
      const [entry, end] = readEntry(text, index, line, dialect);
      yield entry;
      index = end;
    }
    for (let passed = start; passed < index; passed++) if (text[passed] === '\n') line++;
  }
}
