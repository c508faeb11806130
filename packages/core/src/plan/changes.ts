import { canonical, omit, own } from '../base/json';
import type { Revision } from '../contract/revision';
import type { Mount, Service } from '../stack/model';
import type { Goal } from './goal';

/** Names the files behind a change of digest, if it can. */
export type Explain = (before: string, after: string) => string[] | undefined;

const SETTING_NAMES: Record<string, string> = { routes: 'domain', timeoutMs: 'timeout', shell: 'command' };
const NAMED_APART = ['env', 'container', 'options', 'mounts', 'image', 'replicas', 'shell'];

function keyChanges(prefix: string, before: object, after: object): string[] {
  const [old, now] = [before, after] as Record<string, unknown>[];
  return [...new Set([...Object.keys(after), ...Object.keys(before)])].flatMap((key) => {
    const [was, is] = [own(old, key), own(now, key)];
    if (was === is || canonical(was) === canonical(is)) return [];
    return `${prefix}${key} ${was === undefined ? 'added' : is === undefined ? 'removed' : 'changed'}`;
  });
}

function replicasText({ min, max }: Service['replicas']): string {
  return min === max ? `${max}` : `${min} to ${max}`;
}

/** Which settings differ. It names keys, and of values only images and replica counts. */
export function settingChanges(before: Service, after: Service): string[] {
  // The usual case, and the quickest to tell.
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const byPath = (mounts: Mount[]): object => Object.fromEntries(mounts.map((mount) => [mount.path, mount]));
  const general = (service: Service): object => {
    const rest = omit({ ...service }, [...NAMED_APART, 'defaultRestart']);
    return Object.fromEntries(Object.entries(rest).map(([key, value]) => [SETTING_NAMES[key] ?? key, value]));
  };
  const [was, is] = [replicasText(before.replicas), replicasText(after.replicas)];
  return [
    ...(before.image === after.image ? [] : [`image ${before.image ?? '(built)'} -> ${after.image ?? '(built)'}`]),
    ...(was === is ? [] : [`replicas ${was} -> ${is}`]),
    ...keyChanges('env ', before.env, after.env),
    ...keyChanges('mount ', byPath(before.mounts), byPath(after.mounts)),
    ...keyChanges('', general(before), general(after)),
    ...keyChanges('', before.container, after.container),
    ...keyChanges('option ', before.options, after.options),
  ];
}

export function fileChanges(before: Revision, goal: Goal, explain?: Explain): string[] {
  return Object.entries(goal.contents).flatMap(([source, { digest, unlisted }]) => {
    const old = own(before.contents, source)?.digest ?? digest;
    if (old === digest) return [];
    return unlisted
      ? `${source} is not in git here, and counts as data`
      : (explain?.(old, digest) ?? `${source} changed`);
  });
}

export function imageChanges(before: Revision, goal: Goal, explain?: Explain): string[] {
  if (goal.image?.id === before.image.id) return [];
  if (goal.buildDigest && goal.buildDigest !== before.buildDigest) {
    return (before.buildDigest && explain?.(before.buildDigest, goal.buildDigest)) || ['the build changed'];
  }
  if (!goal.image || goal.service.image !== before.service.image) return [];
  return [goal.buildDigest ? 'the build gave a different image' : `${goal.image.ref} is now a different image`];
}
