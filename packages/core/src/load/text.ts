import { readFileSync, statSync } from 'node:fs';
import { messageOf, PctlError } from '../errors';

export const MAX_FILE_BYTES = 10 * 1024 * 1024;

/** Reads a file that a user wrote. `shown` is its name in messages. */
export async function readText(path: string, shown: string): Promise<string> {
  const invalid = (message: string, cause?: unknown): PctlError =>
    new PctlError('invalid', `${shown}: ${message}`, { cause, problems: [{ file: shown, message }] });

  // Synchronous calls: for files this small, the trips through the thread pool cost more than the reading.
  const attempt = <Result>(call: (path: string) => Result): Result => {
    try {
      return call(path);
    } catch (error) {
      throw invalid((error as NodeJS.ErrnoException).code === 'ENOENT' ? 'no such file' : messageOf(error), error);
    }
  };

  const stats = attempt((file) => statSync(file));
  if (stats.isDirectory()) throw invalid('is a folder, not a file');
  if (stats.size > MAX_FILE_BYTES) throw invalid('is over the limit of 10 MB');
  const bytes = attempt((file) => readFileSync(file));
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    throw invalid('is not UTF-8 text (it may be UTF-16 or Windows-1252); save it as UTF-8', error);
  }
}
