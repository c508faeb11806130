import { basename } from 'node:path';
import { messageOf } from '../base/errors';
import { isMap, omit } from '../base/json';
import { entryOf, liveEntries, readState, type State, updateState } from '../load/state-file';
import type { Session } from './session';

/** The target is the truth and has changed by now, so a state file that cannot be written fails nothing. */
async function save(session: Session, change: (state: State) => void): Promise<void> {
  const { stateFile, options } = session.project;
  if (options.confine) return;
  await updateState(stateFile, change).catch((error: unknown) =>
    session.warn(`Could not write ${basename(stateFile)}: ${messageOf(error)}`),
  );
}

/** The ids of the entries that providers wrote for this stack, as against plugins. */
async function ourEntries(session: Session): Promise<string[]> {
  const { name, stateFile, providers, options } = session.project;
  if (options.confine) return [];
  const ids: string[] = [];
  for (const [id, { provider }] of liveEntries(await readState(stateFile).catch(() => ({})))) {
    if (id.startsWith(`${name}-`) && (await providers.find(String(provider)))) ids.push(id);
  }
  return ids;
}

/** Makes the state file say what the live release does. */
export async function saveState(session: Session): Promise<void> {
  const ours = await ourEntries(session);
  await save(session, (state) => {
    const gone = new Set(ours);
    for (const place of session.places.all) {
      for (const revision of place.ledger.live?.revisions ?? []) {
        const { id } = revision.service;
        const old = state[id];
        const extra =
          gone.delete(id) && isMap(old) && old.provider === place.provider.name
            ? omit(old, place.provider.addressKeys ?? [])
            : {};
        const entry = entryOf(revision, place);
        state[id] = { ...entry, ...omit(extra, Object.keys(entry)) };
      }
    }
    for (const { name, recorded, observed } of session.standings)
      if (observed && !recorded) gone.delete(`${session.project.name}-${name}`);
    for (const id of gone) delete state[id];
  });
}

export async function markDestroyed(session: Session): Promise<void> {
  const ours = await ourEntries(session);
  await save(session, (state) => {
    for (const id of ours) state[id] = { ...(state[id] as object), destroyed: true };
  });
}
