import { allEnded } from '../base/concurrency';
import type { Diagnostic } from '../base/diagnostics';
import type { Refusal } from '../base/errors';
import { distinctBy, own } from '../base/json';
import type { DesiredService, OnConflict } from '../contract/revision';
import type { CheckResult } from '../contract/target';
import { hasContents } from '../inputs/has-contents';
import { guardMount } from '../plan/mount-guard';
import { dataRisks } from '../plan/refusals';
import { type Connection, hasData } from '../session/connections';
import { dataMountsOn } from '../session/current';
import type { DesiredStack } from '../session/desired-stack';
import { about } from './refuse';

/** The mounts that have contents here, and would start empty on the target. */
export async function checkWithheld(
  desired: DesiredService,
  check: CheckResult,
  connection: Connection,
): Promise<Diagnostic[]> {
  const held = Object.values(dataMountsOn(connection)).flat();
  const found: Diagnostic[] = [];
  for (const mount of desired.service.mounts) {
    if (mount.type !== 'project' || !check.withheld?.includes(mount.source)) continue;
    const contents = own(desired.contents, mount.source);
    const store = check.data.find(({ path }) => path === mount.path)?.store;
    if (!contents || !store) continue;
    const refusal = await guardMount({
      ...contents,
      source: mount.source,
      exists: async () => held.some((each) => each.store === store) || hasData(connection, store),
      hasContents: () => hasContents(contents.root),
    });
    if (refusal) found.push(refusal);
  }
  return distinctBy(found, ({ message }) => message);
}

/** No digest covers a writable folder outside git, so a service whose files were edited there looks unchanged. */
export async function checkUnsentEdits(desired: DesiredStack, onConflict?: OnConflict): Promise<Refusal[]> {
  if (onConflict === 'target') return [];
  const found = [...desired.services].map(async ([name, local]) => {
    const paths = (await desired.connectionOf(name).target.uploads?.unsentEdits(local)) ?? [];
    return paths.length > 0 ? [about(name, dataRisks.unsentEdits({ paths }))] : [];
  });
  return (await allEnded(found)).flat();
}

/** Saying once that the target's files count is enough. */
export async function declineUnsentEdits(desired: DesiredStack, onConflict?: OnConflict): Promise<void> {
  if (onConflict !== 'target') return;
  await allEnded(
    [...desired.services].map(async ([name, local]) => desired.connectionOf(name).target.uploads?.declineEdits(local)),
  );
}
