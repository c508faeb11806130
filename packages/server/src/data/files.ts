import { readFile } from 'node:fs/promises';
import { PctlError } from '@pctl/core';
import { isMap, unlessGone } from '@pctl/core/internal';
import { diagnosticError } from '@pctl/core/provider';
import writeAtomically from 'write-file-atomic';
import { refusals } from '../refusals';

/** Of the data folder, and of each JSON file in it. */
export const VERSION = 1;

/** A file that cannot be understood stops the server, and is left as it is. */
export async function readStored<Content>(file: string): Promise<Content | undefined> {
  const text = await readFile(file, 'utf8').catch(unlessGone);
  if (text === undefined) return undefined;
  let stored: unknown;
  try {
    stored = JSON.parse(text);
  } catch {
    // Its message would quote the file, which holds secrets.
  }
  if (!isMap(stored) || typeof stored.version !== 'number')
    throw new PctlError('invalid', `${file} is damaged; restore it from a backup`);
  const { version, ...content } = stored;
  if (version > VERSION) throw diagnosticError(refusals.newerFile({ file }));
  return content as Content;
}

export function writePrivate(file: string, text: string): Promise<void> {
  return writeAtomically(file, text, { mode: 0o600 });
}

export function writeStored(file: string, content: object): Promise<void> {
  return writePrivate(file, `${JSON.stringify({ version: VERSION, ...content }, null, 2)}\n`);
}
