// Compose accepts some spellings that YAML does not. These are rewritten, with the same meaning and on the same lines.
import { MAX_FILE_BYTES } from '@pctl/core/internal';
import { CST, Lexer } from 'yaml';

interface Token {
  type: CST.TokenType | null;
  source: string;
  start: number;
}

/** What the lexer reports that takes no room in the text. */
const MARKERS: Token['type'][] = ['doc-mode', 'flow-error-end', 'scalar'];

/** The tokens from `start` on. Unquoted text has no type. */
function* tokensOf(text: string, start: number): Generator<Token> {
  let isText = false;
  for (const source of new Lexer().lex(text.slice(start))) {
    const type: Token['type'] = isText ? null : CST.tokenType(source);
    isText = type === 'scalar';
    if (MARKERS.includes(type)) continue;
    yield { type, source, start };
    start += source.length;
  }
}

function mendToken({ type, source, start }: Token, text: string): string {
  // "it\'s"
  if (type === 'double-quoted-scalar') return source.replace(/\\./gs, (pair) => (pair === "\\'" ? "'" : pair));
  // [cat, -]
  if (type === 'seq-item-ind' && /[,\]]/.test(text.charAt(start + 1))) return '"-"';
  // "text"#comment
  if (type === 'comment' && /\S/.test(text.charAt(start - 1))) return ` ${source}`;
  if (type !== 'block-scalar-header') return source;
  // A | or > right below its key, and no further in.
  const isBelowKey = /(?:^|\n)( *)(?! )[^\n]*: *\n\1$/.test(text.slice(Math.max(start - 1000, 0), start));
  return isBelowKey ? ` ${source}` : source;
}

/** The value in brackets or quotes at `start`. Read by itself, its later lines need no indentation. */
function enclosedAt(text: string, start: number): { mended: string; end: number } | undefined {
  let mended = '';
  let depth = 0;
  for (const token of tokensOf(text, start)) {
    mended += mendToken(token, text);
    if (token.type === 'flow-seq-start' || token.type === 'flow-map-start') depth++;
    if (token.type === 'flow-seq-end' || token.type === 'flow-map-end') depth--;
    if (depth === 0) return { mended, end: token.start + token.source.length };
  }
  return undefined;
}

/** Stops at a bracket or quote that is left open, so that the parser can report it. */
export function mend(text: string): string {
  let result = '';
  let done = 0;
  let tokens = tokensOf(text, 0);
  for (let token = tokens.next().value; token; token = tokens.next().value) {
    if (token.start < done) continue;
    if (!token.type || !/^["'[{]/.test(token.source)) {
      result += mendToken(token, text);
      done += token.source.length;
      continue;
    }
    const value = enclosedAt(text, done);
    if (!value) break;
    const lines = value.mended.split('\n');
    let indent = 0;
    if (lines.length > 1) {
      indent = done - text.lastIndexOf('\n', done);
      const endsLine = /^[ \t]*(#|\n|$)/.test(text.slice(value.end));
      const isClosed = !/^["']/.test(value.mended) || value.mended.endsWith(value.mended.charAt(0));
      if (!endsLine || !isClosed || result.length + indent * lines.length > 2 * MAX_FILE_BYTES) break;
      // The lexer has cut the value short, and lost its way.
      tokens = tokensOf(text, value.end);
    }
    result += lines.join(`\n${' '.repeat(indent)}`);
    done = value.end;
  }
  return result + text.slice(done);
}
