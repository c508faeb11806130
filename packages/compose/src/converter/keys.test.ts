import { expect, test } from 'vitest';
import { composeFile } from '../schema/project';
import { service } from '../schema/service';
import { composeKeys } from './keys';

/** The dotted paths of the keys that have none below them. Lists and names that users choose add no step. */
function leavesOf(shape, path: string[] = []): string[] {
  const members = shape.fields
    ? Object.entries(shape.fields).flatMap(([key, field]) =>
        field === composeFile.fields.services ? [] : leavesOf(field, [...path, key]),
      )
    : [shape.items, shape.entries].flatMap((inner) => (inner ? leavesOf(inner, path) : []));
  const below = members.filter((leaf) => leaf !== path.join('.'));
  return below.length > 0 ? below : [path.join('.')];
}

test.each([
  ['service', service],
  ['top', composeFile],
])('the table of %s keys has every key that the parser takes, and no other', (level, shape) => {
  const leaves = leavesOf(shape);
  const rules = composeKeys()[level];
  // A key that is converted may gain a member that is not, so only the other fates speak for a whole block.
  const covers = (leaf) =>
    rules.some(({ keys, fate }) =>
      keys.some((key) => key === leaf || (fate !== 'converted' && leaf.startsWith(`${key}.`))),
    );
  expect(leaves.filter((leaf) => !covers(leaf))).toEqual([]);
  const exists = (key) => leaves.some((leaf) => `${leaf}.`.startsWith(`${key}.`));
  expect(rules.flatMap(({ keys }) => keys).filter((key) => !exists(key))).toEqual([]);
});
