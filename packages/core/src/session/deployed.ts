import { PctlError } from '../base/errors';
import { didYouMean } from '../base/suggest';
import type { Standing } from '../plan/goal';
import { standingsOf } from './current';
import type { Using } from './session';

export function checkNames(names: string[], known: string[]): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const advice = didYouMean(unknown, known) || `; there is ${[...new Set(known)].join(', ') || 'none'}`;
  throw new PctlError('invalid', `No service "${unknown}"${advice}`);
}

/** The named services as the targets have them, or all if none is named. */
export function deployed({ project, connections }: Using<'project' | 'connections'>, names: string[] = []): Standing[] {
  const standings = standingsOf(connections);
  const running = standings.map(({ name }) => name);
  checkNames(names, [...Object.keys(project.stack.services), ...running]);
  const absent = names.find((name) => !running.includes(name));
  if (absent !== undefined || standings.length === 0) {
    const what = absent === undefined ? `Stack "${project.name}"` : `Service "${absent}"`;
    throw new PctlError('invalid', `${what} is not deployed; run "pctl deploy"`);
  }
  return names.length > 0 ? standings.filter(({ name }) => names.includes(name)) : standings;
}
