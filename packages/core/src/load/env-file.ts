import { problemsError } from '../base/errors';
import type { ReadText } from '../base/text';
import { readText } from '../base/text';

/** A blank line, a comment, or `KEY=VALUE`. Node's own parser would cut the password `a#b` short. */
const ENTRY =
  /[ \t]*(?:(?:export[ \t]+)?([\w.-]+)[ \t]*=(?:[ \t]*"((?:\\.|[^"\\])*)"|[ \t]*'([^']*)'|(?![ \t]*["'])(.*))[ \t]*)?(?:#.*)?(?:\n|$)/y;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };

/** Reads variables as Compose does from a `.env` file, except that `$` is plain text. */
export async function readEnvFile(
  path: string,
  shown: string,
  read: ReadText = readText,
): Promise<Record<string, string>> {
  const text = (await read(path, shown)).replace(/\r\n?/g, '\n');
  const entries: [string, string][] = [];
  for (let at = 0; at < text.length; at = ENTRY.lastIndex) {
    ENTRY.lastIndex = at;
    const match = ENTRY.exec(text);
    if (!match) {
      const problem = {
        message: 'Expected KEY=VALUE, with any quote closed',
        file: shown,
        line: text.slice(0, at).split('\n').length,
      };
      throw problemsError('Cannot read the env file:', [problem]);
    }
    const [, key, escaped, literal, bare = ''] = match;
    const quoted = escaped?.replace(/\\(.)/g, (whole, letter: string) => ESCAPES[letter] ?? whole) ?? literal;
    if (key) entries.push([key, quoted ?? (bare.split(/[ \t]#/)[0] ?? '').trim()]);
  }
  return Object.fromEntries(entries);
}
