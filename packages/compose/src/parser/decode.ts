import type { Loading } from '../base/loading';
import { join, type Node, toPlain } from '../base/node';
import { memberShape, type Shape } from '../schema/shape';

/** The typed value of a normalized node. A value that cannot be read is reported and left out. */
export function decode<Value>(node: Node, shape: Shape<Value>, path: string, loading: Loading): Value | undefined;
export function decode(node: Node, shape: Shape, path: string, loading: Loading): unknown {
  if (node.kind === 'broken') return undefined;
  if (shape.read) {
    return loading.attempt(node, path, () => shape.read?.(node, (message) => loading.warn(node, path, message)));
  }
  const member = (value: Node, key: string): unknown => {
    const inner = memberShape(shape, node, key);
    return inner ? decode(value, inner, join(path, key), loading) : toPlain(value);
  };
  // A broken item or entry stays as an empty one, so that later items keep their places and its name stays known.
  const blank = (shape.items ?? shape.entries)?.fields ? {} : '';
  if (node.kind === 'list') return node.value.map((item, index) => member(item, String(index)) ?? blank);
  if (node.kind !== 'map') return null;
  const entries: [string, unknown][] = [];
  for (const [key, value] of node.value) {
    const read = member(value, key);
    if (shape.entries) entries.push([key, read === undefined ? {} : read]);
    else if (read !== undefined && (read !== null || key.startsWith('x-'))) entries.push([key, read]);
  }
  return Object.fromEntries(entries);
}
