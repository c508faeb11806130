// Compose accepts some spellings that YAML does not. These are rewritten, with the same meaning and on the same lines.
import { MAX_FILE_BYTES, yamlTokens } from '@pctl/core/internal';

function mendToken({ type, source, start }: { type: string | null; source: string; start: number }, text: string) {
  const next = text.charAt(start + source.length);
  // "it\'s"
  if (type === 'double-quoted-scalar') return source.replace(/\\./gs, (pair) => (pair === "\\'" ? "'" : pair));
  // [cat, -]
  if (type === 'seq-item-ind' && /[,\]]/.test(next)) return '"-"';
  // &name[1]
  if (type === 'anchor' && /[[{]/.test(next)) return `${source} `;
  // A tab on a line that looks empty.
  if (type === 'space' && (next === '\n' || !next)) return '';
  // "text"#comment
  if (type === 'comment' && /\S/.test(text.charAt(start - 1))) return ` ${source}`;
  if (type !== 'block-scalar-header') return source;
  // A | or > right below its key, and no further in.
  const isBelowKey = /(?:^|\n)( *)(?! )[^\n]*: *\n\1$/.test(text.slice(Math.max(start - 1000, 0), start));
  return isBelowKey ? ` ${source}` : source;
}

export function isClosed(value: string): boolean {
  if (value.startsWith('"')) return value.slice(1).replace(/\\./gs, '').endsWith('"');
  return !value.startsWith("'") || value.slice(1).replaceAll("''", '').endsWith("'");
}

/** The value in brackets or quotes at `start`. Read by itself, its later lines need no indentation. */
function enclosedAt(text: string, start: number): { mended: string; end: number } | undefined {
  let mended = '';
  let depth = 0;
  for (const token of yamlTokens(text, start)) {
    mended += mendToken(token, text);
    if (token.type === 'flow-seq-start' || token.type === 'flow-map-start') depth++;
    if (token.type === 'flow-seq-end' || token.type === 'flow-map-end') depth--;
    if (depth === 0 && !token.marker) return { mended, end: token.start + token.source.length };
  }
  return undefined;
}

/** Stops at a bracket or quote that is left open, so that the parser can report it. */
export function mend(text: string): string {
  let result = '';
  let done = 0;
  let tokens = yamlTokens(text, 0);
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
      if (!endsLine || !isClosed(value.mended) || result.length + indent * lines.length > 2 * MAX_FILE_BYTES) break;
      // The lexer has cut the value short, and lost its way.
      tokens = yamlTokens(text, value.end);
    }
    result += lines.join(`\n${' '.repeat(indent)}`);
    done = value.end;
  }
  return result + text.slice(done);
}
