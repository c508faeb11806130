import type { Refusal } from '../base/errors';
import { own } from '../base/json';
import { lostVariables, missingCredentials, type VariableFacts } from '../plan/lost-values';
import { refusals } from '../plan/refusals';
import { standingsOf } from '../session/current';
import type { Selection } from '../session/desired-stack';
import type { ReleaseStore } from '../session/release-store';
import type { Using } from '../session/session';
import { remoteTarget } from './settings';

export function recordedVariables({ ledgers }: ReleaseStore): string[] {
  return [...new Set(ledgers.flatMap(({ variables }) => variables))];
}

/** The variables to record: those given now, and those that this run had no occasion to ask about. */
export function variablesToRecord(
  { project, store }: Using<'project' | 'store'>,
  { services }: Selection,
  hasChanges: boolean,
): string[] {
  const { variables, inactive } = project.source;
  const isPartial = Boolean(inactive?.length || services?.length);
  const carried = recordedVariables(store).filter(
    (name) => !hasChanges || (isPartial && own(variables, name) === undefined),
  );
  return [...new Set([...carried, ...Object.keys(variables).filter((name) => variables[name])])];
}

/** A missing `.env` or secret must not quietly put a service on its defaults, or on an empty password. */
export function checkVariables(session: Using<'project' | 'connections' | 'store'>): Refusal[] {
  const { project, connections, store } = session;
  const filled = store.ledgers.map((ledger) => ledger.filled).filter((each) => each !== undefined);
  const facts: VariableFacts = {
    source: project.source,
    given: recordedVariables(store),
    filled: filled.length > 0 ? Object.assign({}, ...filled) : undefined,
    wentWithout: store.ledgers.find(({ blank }) => blank)?.blank,
    live: standingsOf(connections).flatMap(({ recorded }) => recorded?.service ?? []),
    desired: project.placed.map(({ service }) => service),
  };
  const lost = lostVariables(facts);
  const missing = remoteTarget(session) ? missingCredentials(facts).filter((name) => !lost.includes(name)) : [];
  return [
    ...(lost.length > 0 ? [refusals.variablesLost({ names: lost })] : []),
    ...(missing.length > 0 ? [refusals.credentialsUnset({ names: missing })] : []),
  ];
}
