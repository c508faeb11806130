import { isAbsolute, join, resolve } from 'node:path';
import type { Node } from '../base/node';
import { isWindowsPath } from '../syntax/mounts';
import type { Folders, Shape } from './shape';
import { text } from './values';

/** Like Compose, leaves an absolute path exactly as written, and reads `~name` as `~/name`. */
export function anchorPath(node: Node, { dir, home }: Folders): Node {
  if (node.kind !== 'string' || isWindowsPath(node.value)) return node;
  if (node.value.startsWith('~')) return { ...node, value: resolve(join(home, node.value.slice(1))) };
  if (!isAbsolute(node.value)) return { ...node, value: resolve(dir, node.value), relative: true };
  return /^\$(PWD\b|\{PWD\b)/.test(node.written ?? '') ? { ...node, relative: true } : node;
}

export const path: Shape<string> = { ...text, anchor: anchorPath };

/** A folder, unless it is a URL, a git address or another service. */
export const context: Shape<string> = {
  ...text,
  anchor: (node, folders) =>
    /^$|:\/\/|^(git@|github\.com\/|service:)/.test(String(node.value)) ? node : anchorPath(node, folders),
};
