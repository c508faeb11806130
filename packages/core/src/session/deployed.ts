import { PctlError } from '../base/errors';
import type { Standing } from '../plan/goal';
import { checkNames } from './desired-stack';
import type { Session } from './session';

/** The named services as the targets have them, or all if none is named. */
export function deployed(session: Session, names: string[] = []): Standing[] {
  const { standings, project } = session;
  const running = standings.map(({ name }) => name);
  checkNames(names, [...new Set([...Object.keys(project.stack.services), ...running])]);
  const absent = names.find((name) => !running.includes(name));
  if (absent !== undefined || standings.length === 0) {
    const what = absent === undefined ? `Stack "${project.name}"` : `Service "${absent}"`;
    throw new PctlError('invalid', `${what} is not deployed; run "pctl deploy"`);
  }
  return names.length > 0 ? standings.filter(({ name }) => names.includes(name)) : standings;
}
