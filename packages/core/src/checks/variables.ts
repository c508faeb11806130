import type { Problem } from '../base/errors';
import { own } from '../base/json';
import { lostVariables, missingCredentials, type VariableFacts } from '../plan/lost-values';
import type { Intent } from '../session/desired-stack';
import type { Session } from '../session/session';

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

function factsOf(session: Session): VariableFacts {
  const { source, placed } = session.project;
  const records = session.places.all.map(({ ledger }) => ledger.value.filled).filter((filled) => filled !== undefined);
  return {
    source,
    given: recordedVariables(session),
    filled: records.length > 0 ? Object.assign({}, ...records) : undefined,
    wentWithout: session.places.all.find(({ ledger }) => ledger.value.blank)?.ledger.value.blank,
    live: session.standings.flatMap(({ recorded }) => recorded?.service ?? []),
    wanted: placed.map(({ service }) => service),
  };
}

function refusalOf(names: string[], fault: (list: string, are: string) => string): Problem[] {
  if (names.length === 0) return [];
  const [them, are] = names.length > 1 ? ['them', 'are'] : ['it', 'is'];
  const remedy = `Set ${them} (is a .env file or a secret missing?), or pass --allow-unset`;
  return [{ message: `${fault(names.join(', '), are)}. ${remedy}` }];
}

/** A missing `.env` or secret must not quietly put a service on its defaults, or on an empty password. */
export function checkVariables(session: Session): Problem[] {
  const facts = factsOf(session);
  const lost = lostVariables(facts);
  const isAway = session.project.placed.some(({ destination }) => !session.places.get(destination.key).target.local);
  const missing = isAway ? missingCredentials(facts).filter((name) => !lost.includes(name)) : [];
  return [
    ...refusalOf(lost, (list, are) => `The last release was given ${list}, which ${are} now unset or empty`),
    ...refusalOf(missing, (list, are) => `${list} ${are} unset or empty, and the file gives no fallback`),
  ];
}
