import type { Source } from '@pctl/core';
import { invalidProject } from '../base/loading';
import type { ComposeProject } from '../parser/types';
import { Checker } from '../validator/checker';
import { convert } from './convert';

export { composeKeys, type KeyRule } from './keys';

/** Turns a valid project into a stack. Throws one error that names every key that cannot be honoured. */
export async function convertCompose(project: ComposeProject): Promise<Source> {
  const checker = new Checker(project);
  const source = await convert(checker);
  if (checker.errors.length > 0) throw invalidProject(checker.errors);
  return source;
}
