import type { Problem } from '../base/errors';
import type { Move } from '../plan/planner';
import { isChange } from '../plan/steps';
import { TOO_LARGE } from '../release/ledger';
import { MAX_RECORD_LENGTH, pack } from '../release/packing';
import type { Session } from '../session/session';
import { dataStoreOf } from '../stack/listening';

/** What a ledger holds beside two releases' settings. */
const LEDGER_OVERHEAD = 40_000;

/** A development file publishes its database's port. On a server that opens it to the world, past `ufw` too. */
export function checkPublicPorts(session: Session, moves: Move[]): Problem[] {
  const refusals: Problem[] = [];
  for (const move of moves) {
    const { name, goal } = move;
    if (!goal || goal.data || !session.places.get(move.place).target.publishesPorts) continue;
    const { label } = session.places.get(move.place);
    for (const { container, host, address, protocol } of goal.service.ports) {
      const store = dataStoreOf(container);
      if (!store || address || protocol !== 'tcp') continue;
      const mapping = `${host ?? ''}:${container}`;
      const message = `Port ${container} is ${store}'s, and with no address it is open to the world on ${label}, whatever the firewall says. The stack's services reach it without "ports". Write "127.0.0.1:${mapping}" for the server alone, or "0.0.0.0:${mapping}" for everyone`;
      const where = session.project.source.locate(['services', name, 'ports']);
      if (['create', 'replace'].includes(move.action))
        refusals.push({ path: `services.${name}.ports`, message, ...where });
      else session.warn(`"${name}": ${message}`);
    }
  }
  return refusals;
}

/** A target must be able to record the new release beside the live one, which a rollback brings back. */
export function checkSize(session: Session, moves: Move[]): Problem[] {
  if (!moves.some(isChange)) return [];
  const isTooLarge = session.places.all.some(({ key, ledger }) => {
    const live = (ledger.live?.revisions ?? []).map(({ service }) => service);
    const next = moves.flatMap(({ place, goal }) => (goal && place === key ? goal.service : []));
    const isShrinking = (): boolean => pack(next).length < pack(live).length;
    return pack([live, next]).length > MAX_RECORD_LENGTH - LEDGER_OVERHEAD && !isShrinking();
  });
  return isTooLarge ? [{ message: TOO_LARGE }] : [];
}
