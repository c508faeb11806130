import type { Problem } from '../errors';
import { own } from '../json';
import type { Intent } from './intent';
import type { Session } from './session';

export function recordedVariables(session: Session): string[] {
  return [...new Set(session.places.all.flatMap(({ ledger }) => ledger.value.variables))];
}

/** The variables to record: those given now, and those that this run had no occasion to ask about. */
export function variablesOf(session: Session, intent: Intent, changes: boolean): string[] {
  const { variables, inactive } = session.project.source;
  const isWhole = changes && !inactive?.length && !intent.selection.services?.length;
  const carried = recordedVariables(session).filter(
    (name) => !changes || (!isWhole && own(variables, name) === undefined),
  );
  return [...new Set([...carried, ...Object.keys(variables).filter((name) => variables[name])])];
}

/** A missing `.env` must not quietly put a service on its defaults. */
export function checkVariables(session: Session): Problem[] {
  const lost = recordedVariables(session).filter((name) => own(session.project.source.variables, name) === false);
  if (lost.length === 0) return [];
  const [them, are] = lost.length > 1 ? ['them', 'are'] : ['it', 'is'];
  return [
    {
      message: `The last release was given ${lost.join(', ')}, which ${are} now unset. Set ${them} (is a .env file missing?), or pass --allow-unset`,
    },
  ];
}
