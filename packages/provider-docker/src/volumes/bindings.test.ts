import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bindVolumes } from './bindings';

const service = (paths: string[]) => ({
  stack: 'shop',
  id: 'shop-db',
  container: {},
  replicas: { max: 2 },
  mounts: paths.map((path) => ({ type: 'own', path })),
});

test('names volumes as every release has, since a new name would be an empty volume', () => {
  expect(
    bindVolumes(service(['/a', '/b']), { imagePaths: ['/a', '/c'], held: [] }).map(({ store }) => store),
  ).toMatchInlineSnapshot(`
    [
      "shop-db-storage",
      "shop-db-storage-9812b0b9d6",
      "shop-db-anon-c7c345992f-1",
      "shop-db-anon-c7c345992f-2",
    ]
  `);
});

test('through any edits of the list, a path that stays keeps its volume, and no two share one', () => {
  const edits = fc.array(fc.shuffledSubarray(['/a', '/b', '/c', '/d']), { minLength: 2, maxLength: 6 });
  const property = fc.property(edits, (lists) => {
    let held = [];
    let storagePath: string | undefined;
    for (const paths of lists) {
      const bound = bindVolumes(service(paths), { imagePaths: [], held, storagePath });
      expect(new Set(bound.map(({ store }) => store)).size).toBe(paths.length);
      for (const old of held.filter(({ path }) => paths.includes(path))) expect(bound).toContainEqual(old);
      storagePath ??= bound.find(({ store }) => store === 'shop-db-storage')?.path;
      held = bound;
    }
  });
  fc.assert(property, { seed: 6, numRuns: 2000 });
});

test("a service's only volume is found again, wherever it was last mounted", () => {
  const storeOf = (further: string[]) =>
    bindVolumes(service(['/b']), { held: [], storagePath: '/a', further })[0].store;
  expect([storeOf([]), storeOf(['shop-db-storage-9812b0b9d6'])]).toEqual([
    'shop-db-storage',
    'shop-db-storage-9812b0b9d6',
  ]);
});
