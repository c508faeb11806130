import { allEnded } from '../base/concurrency';
import type { Problem } from '../base/errors';
import { own } from '../base/json';
import type { DataMount, DesiredService, OnConflict } from '../contract/revision';
import type { CheckResult, Target } from '../contract/target';
import { hasContents } from '../inputs/has-contents';
import { guardMount } from '../plan/mount-guard';
import { conflictMessage, nameFiles } from '../plan/tracked-files';
import type { Intent } from '../session/desired-stack';

export interface MountChoices {
  allowEmptyVolume?: boolean;
  onConflict?: OnConflict;
}

interface Checked {
  wanted: DesiredService;
  findings: CheckResult;
  target: Target;
  /** Where the stack has kept data on that target. */
  held: DataMount[];
}

async function emptyMounts({ wanted, findings, target, held }: Checked): Promise<string[]> {
  const refusals = new Set<string>();
  for (const mount of wanted.service.mounts) {
    if (mount.type !== 'project' || !findings.withheld?.includes(mount.source)) continue;
    const contents = own(wanted.contents, mount.source);
    const store = findings.data.find(({ path }) => path === mount.path)?.store;
    if (!contents || !store) continue;
    const refusal = await guardMount({
      ...contents,
      source: mount.source,
      exists: async () =>
        held.some((each) => each.store === store) || ((await target.volumes?.hasData(store)) ?? false),
      hasContents: () => hasContents(contents.root),
    });
    if (refusal) refusals.add(refusal);
  }
  return [...refusals];
}

/** Why a service's mounted files would not be on the target as they are here. */
export async function mountRefusals(checked: Checked, choices: MountChoices): Promise<string[]> {
  const { conflicts = [] } = checked.findings;
  const refusals = choices.allowEmptyVolume ? [] : await emptyMounts(checked);
  if (conflicts.length > 0 && !choices.onConflict) refusals.push(conflictMessage(conflicts));
  return refusals;
}

/** No digest covers a writable folder outside git, so a service whose files were edited there looks unchanged. */
export async function checkUnsentEdits(intent: Intent, { onConflict }: MountChoices): Promise<Problem[]> {
  if (onConflict === 'target') return [];
  const problems = [...intent.inputs].map(async ([name, input]) => {
    const edits = (await intent.placeOf(name).target.uploads?.unsentEdits(input)) ?? [];
    const message = `Your edits to ${nameFiles(edits)} would not reach the target: outside git, all in a writable folder counts as data. Track the files in git or mount the folder read-only (:ro), or pass --on-conflict target to deploy without them`;
    return edits.length > 0 ? [{ path: `services.${name}`, message }] : [];
  });
  return (await allEnded(problems)).flat();
}

/** Saying once that the target's files count is enough. */
export async function declineUnsentEdits(intent: Intent, { onConflict }: MountChoices): Promise<void> {
  if (onConflict !== 'target') return;
  await allEnded(
    [...intent.inputs].map(async ([name, input]) => intent.placeOf(name).target.uploads?.declineEdits(input)),
  );
}
