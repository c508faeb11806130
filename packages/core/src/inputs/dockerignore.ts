import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PctlError } from '../errors';
import { readText, refuseSpecial } from '../load/text';
import { type IgnorePattern, parseIgnorePattern } from './ignore-pattern';
import type { Verdict } from './walk';

function patternsOf(lines: string[], file: string): IgnorePattern[] {
  return lines.flatMap((line, index) => {
    if (line.includes('\r'))
      throw new PctlError(
        'invalid',
        `Line ${index + 1} of ${basename(file)} ends in a lone CR, which Docker does not take for a line end; save it with LF`,
      );
    try {
      return parseIgnorePattern(line) ?? [];
    } catch (cause) {
      throw new PctlError('invalid', `Line ${index + 1} of ${basename(file)} is not a valid pattern`, { cause });
    }
  });
}

/** Decides, as BuildKit does, which paths of a context are sent to the builder. */
export async function readDockerignore(context: string, dockerfile?: string): Promise<(path: string) => Verdict> {
  const file = [dockerfile && `${dockerfile}.dockerignore`, join(context, '.dockerignore')].find(
    (path) => path && existsSync(path),
  );
  if (!file) return () => 'take';
  refuseSpecial(file, file);
  const lines = (await readText(file, file)).split('\n').map((line) => line.trim());
  const patterns = patternsOf(lines, file);
  const exceptions = lines.flatMap((line) =>
    line.startsWith('!') ? [line.replace(/^!\s*(\.?\/)*/, '').split('/')] : [],
  );

  // An ignored folder is entered only if an exception could bring back something in it.
  const mayHoldException = (folder: string[]): boolean =>
    exceptions.some(
      (parts) =>
        parts.some((part) => part.includes('**')) ||
        (parts.length > folder.length &&
          folder.every((name, index) => name === parts[index] || /[*?[\\]/.test(parts[index] ?? ''))),
    );
  return (path) => {
    const parts = path.split('/');
    const last = patterns.findLast((pattern) => pattern.covers(parts));
    if (!last || last.isException) return 'take';
    return mayHoldException(parts) ? 'enter' : 'skip';
  };
}
