import { type DotenvDialect, parseDotenv } from '../base/dotenv';
import { problemsError } from '../base/errors';
import { readText } from '../base/text';

const DIALECT: DotenvDialect = {
  head: /(?:export[ \t]+)?([\w.-]+)[ \t]*(=)(?:[ \t]*(?=["']))?/y,
  comment: /[ \t]#/,
  escapingQuotes: '"',
  afterQuote: /[ \t]*(?:#|\n|$)/y,
};
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };

/** Reads variables much as Compose does from a `.env` file, except that `$` is plain text. */
export async function readEnvFile(path: string, shown: string, read = readText): Promise<Record<string, string>> {
  const text = (await read(path, shown)).replace(/\r\n?/g, '\n');
  const variables = new Map<string, string>();
  for (const entry of parseDotenv(text, DIALECT)) {
    if (entry.fault) {
      const message = 'Expected KEY=VALUE, with any quote closed';
      throw problemsError('Cannot read the env file:', [{ message, file: shown, line: entry.line }]);
    }
    const { name, value = '', quote } = entry;
    variables.set(name, quote === '"' ? value.replace(/\\(.)/g, (pair, letter) => ESCAPES[letter] ?? pair) : value);
  }
  return Object.fromEntries(variables);
}
