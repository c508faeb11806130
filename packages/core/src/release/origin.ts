import { hostname, userInfo } from 'node:os';
import { isPctlError } from '../base/errors';
import { type Checkout, git } from '../inputs/git';
import type { Env } from '../stack/source';

/** Which project a stack came from. */
export interface Origin {
  /** `HOST:PATH`. */
  folder: string;
  /** The folder's path within its git repository. */
  path?: string;
  /** The repository's root commits. A shallow clone cannot know them. */
  roots?: string[];
}

export interface Provenance {
  origin: Origin;
  by: string;
  commit?: string;
  /** Why git could not tell, in a folder that it ought to know. */
  trouble?: string;
}

export function whoAmI(env: Env): string {
  let user = env.GITHUB_ACTOR ?? env.GITLAB_USER_LOGIN ?? env.USER;
  try {
    user ??= userInfo().username;
  } catch {
    // A container's user need not have a name.
  }
  return `${user ?? 'someone'}@${hostname()}`;
}

async function askGit(checkout: Checkout): Promise<Pick<Origin, 'path' | 'roots'> & { commit?: string }> {
  const answer = await git(checkout, 'rev-parse', '--is-shallow-repository', '--show-prefix', '-q', '--verify', 'HEAD');
  const [shallow, path, head] = answer?.split('\n') ?? [];
  if (!head) return {};
  const [roots, edits] = await Promise.all([
    shallow === 'true' ? undefined : git(checkout, 'rev-list', '--max-parents=0', 'HEAD', '--'),
    git(checkout, '--no-optional-locks', 'status', '--porcelain', '--untracked-files=no', '.'),
  ]);
  return { commit: `${head}${edits ? '-dirty' : ''}`, path, roots: roots?.trim().split('\n') };
}

export async function readProvenance(checkout: Checkout): Promise<Provenance> {
  const [by, folder] = [whoAmI(checkout.env), `${hostname()}:${checkout.dir}`];
  try {
    const { commit, ...place } = await askGit(checkout);
    return { by, commit, origin: { folder, ...place } };
  } catch (error) {
    if (!isPctlError(error) || error.code === 'interrupted') throw error;
    return { by, origin: { folder }, trouble: error.message };
  }
}

/** `unknown` where git cannot tell, and the folders' paths differ. A laptop's or a runner's host name comes and goes. */
export function compareOrigins(a: Origin, b: Origin): 'same' | 'different' | 'unknown' {
  const pathOf = ({ folder }: Origin): string => folder.slice(folder.indexOf(':'));
  if (a.path === undefined || b.path === undefined) return pathOf(a) === pathOf(b) ? 'same' : 'unknown';
  if (a.path !== b.path) return 'different';
  return !a.roots || !b.roots || a.roots.some((root) => b.roots?.includes(root)) ? 'same' : 'different';
}
