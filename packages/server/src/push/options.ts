import { PctlError, type Problem } from '@pctl/core';
import { didYouMean } from '@pctl/core/provider';
import { VARIABLE_NAME } from '@pctl/templates';
import { CHOICES, SIDES, type Submission } from '../data/model';
import { KINDS, type Kind } from '../detect/detect';

const dashed = (choice: string): string => choice.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const SWITCHES = new Map(CHOICES.map((choice) => [dashed(choice), choice]));

/** Reads what was given with `git push -o`. No message repeats a value. */
export function readPushOptions(options: string[]): Omit<Submission, 'source'> & { kind?: Kind } {
  const read: Omit<Submission, 'source' | 'vars'> & { kind?: Kind } = { choices: {} };
  const vars = new Map<string, string | null>();
  for (const option of options) {
    const [, key = '', value = ''] = /^([^=]*)=?(.*)$/s.exec(option) ?? [];
    const [, name = '', text] = /^([^=]*)(?:=(.*))?$/s.exec(value) ?? [];
    const choice = SWITCHES.get(option);
    if (choice) read.choices[choice] = true;
    else if (key === 'stack') {
      read.kind = KINDS.find((kind) => kind === value);
      if (!read.kind) throw new PctlError('invalid', `-o stack= takes one of ${KINDS.join(', ')}`);
    } else if (key === 'on-conflict') {
      read.choices.onConflict = SIDES.find((side) => side === value);
      if (!read.choices.onConflict) throw new PctlError('invalid', '-o on-conflict= takes local or target');
    } else if (key === 'var' || key === 'unset') {
      if (!VARIABLE_NAME.test(name) || (key === 'var') !== (text !== undefined))
        throw new PctlError('invalid', 'Write -o var=NAME=VALUE, or -o unset=NAME');
      vars.set(name, text ?? null);
    } else {
      const known = ['stack=KIND', 'var=NAME=VALUE', 'unset=NAME', 'on-conflict=SIDE', ...SWITCHES.keys()];
      const keys = known.map((each) => each.replace(/=.*/, ''));
      const hint = didYouMean(key, keys) || `; there is ${known.join(', ')}`;
      throw new PctlError('invalid', `Unknown push option "${key}"${hint}`);
    }
  }
  return { ...read, vars: Object.fromEntries(vars) };
}

/** What lifts a refusal, if a push can ask for it. */
export function pushOptionFor({ code, override }: Problem): string | undefined {
  if (code === 'data.unsentEdits') return '-o on-conflict=target to deploy without them';
  if (override === 'onConflict')
    return '-o on-conflict=local to overwrite what the container wrote, or -o on-conflict=target to keep it';
  const choice = CHOICES.find((each) => each === override);
  return choice && `-o ${dashed(choice)}`;
}

/** Puts a push's remedy in place of the command line's. */
export function inPushTerms(problem: Problem): Problem {
  const { summary, advice } = problem;
  const option = pushOptionFor(problem);
  if (!option) return problem;
  return { ...problem, message: `${summary}. ${advice ? `${advice}, or push` : 'Push'} with ${option}` };
}
