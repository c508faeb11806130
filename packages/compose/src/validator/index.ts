import type { Problem } from '@pctl/core';
import type { ComposeProject } from '../parser/types';
import { Checker } from './checker';
import { checkConsistency } from './consistency';
import { checkRunnable } from './runnable';

export interface Validation {
  errors: Problem[];
  warnings: Problem[];
}

/** Everything wrong with a parsed project, whatever the target. The warnings include those of the parser. */
export function validateCompose(project: ComposeProject): Validation {
  const checker = new Checker(project);
  checkConsistency(checker);
  checkRunnable(checker);
  return {
    errors: [...checker.errors, ...project.pctl.problems],
    warnings: [...project.warnings, ...checker.warnings],
  };
}
