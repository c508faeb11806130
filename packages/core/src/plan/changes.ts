import type { Diagnostic } from '../base/diagnostics';
import { canonical, omit, own } from '../base/json';
import type { Revision } from '../contract/revision';
import type { Service } from '../stack/model';
import type { Goal } from './goal';
import { type Difference, reasons } from './reasons';

/** Names the files behind a change of digest, if it can. */
export type Explain = (before: string, after: string) => Diagnostic[] | undefined;

const SETTING_NAMES: Record<string, string> = { routes: 'domain', timeoutMs: 'timeout' };
const NAMED_APART = ['env', 'container', 'options', 'mounts', 'image', 'replicas', 'shell', 'defaultRestart'];

export function differenceOf(before: unknown, after: unknown): Difference {
  if (before === undefined) return 'added';
  return after === undefined ? 'removed' : 'changed';
}

function keyChanges(before: object, after: object): { key: string; how: Difference }[] {
  const [old, now] = [before, after] as Record<string, unknown>[];
  return [...new Set([...Object.keys(after), ...Object.keys(before)])]
    .filter((key) => canonical(own(old, key)) !== canonical(own(now, key)))
    .map((key) => ({ key, how: differenceOf(own(old, key), own(now, key)) }));
}

const mountsOf = ({ mounts }: Service): object => Object.fromEntries(mounts.map((mount) => [mount.path, mount]));

function generalSettings(service: Service): object {
  const settings = Object.entries(omit({ ...service }, NAMED_APART));
  return Object.fromEntries(settings.map(([key, value]) => [SETTING_NAMES[key] ?? key, value]));
}

/** Which settings differ. It names keys, and of values only images and replica counts. */
export function settingChanges(before: Service, after: Service): Diagnostic[] {
  // The usual case, and the quickest to tell.
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const hasSameReplicas = canonical(before.replicas) === canonical(after.replicas);
  return [
    ...(before.image === after.image ? [] : [reasons.image({ from: before.image, to: after.image })]),
    ...(hasSameReplicas ? [] : [reasons.replicas({ from: before.replicas, to: after.replicas })]),
    ...keyChanges(before.env, after.env).map((change) => reasons.entry({ of: 'env', ...change })),
    ...keyChanges(mountsOf(before), mountsOf(after)).map((change) => reasons.entry({ of: 'mount', ...change })),
    ...keyChanges(generalSettings(before), generalSettings(after)).map((change) => reasons.setting(change)),
    ...keyChanges(before.container, after.container).map((change) => reasons.setting(change)),
    ...keyChanges(before.options, after.options).map((change) => reasons.entry({ of: 'option', ...change })),
  ];
}

export function fileChanges(before: Revision, goal: Goal, explain?: Explain): Diagnostic[] {
  return Object.entries(goal.contents).flatMap(([path, { digest, unlisted }]) => {
    const old = own(before.contents, path)?.digest ?? digest;
    if (old === digest) return [];
    if (unlisted) return reasons.outsideGit({ path });
    return explain?.(old, digest) ?? reasons.file({ path, how: 'changed' });
  });
}

export function imageChanges(before: Revision, goal: Goal, explain?: Explain): Diagnostic[] {
  if (goal.image?.id === before.image.id) return [];
  if (goal.buildDigest && goal.buildDigest !== before.buildDigest) {
    return (before.buildDigest && explain?.(before.buildDigest, goal.buildDigest)) || [reasons.build()];
  }
  if (!goal.image || goal.service.image !== before.service.image) return [];
  return [goal.buildDigest ? reasons.builtImage() : reasons.movedTag({ image: goal.image.ref })];
}
