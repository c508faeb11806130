import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nameFiles, planFiles } from './tracked-files';

const version = (hash?: string, mode = 0o644) => (hash ? { hash, mode } : undefined);

test.for([
  ['a new file', 'a', undefined, undefined, 'write'],
  ['an edit', 'b', 'a', 'a', 'write'],
  ['an edit of a file that the container removed', 'b', 'a', undefined, 'write'],
  ['the same edit on both sides', 'b', 'a', 'b', 'write'],
  ['a deletion', undefined, 'a', 'a', 'remove'],
  ["the container's change alone", 'a', 'a', 'x', 'none'],
  ["the container's removal alone", 'a', 'a', undefined, 'none'],
  ['a deletion of a file that the container changed', undefined, 'a', 'x', 'none'],
  ['a change on both sides', 'b', 'a', 'x', 'conflicts'],
  ['a new file where the container made one', 'a', undefined, 'x', 'conflicts'],
])('%s', ([, wanted, shipped, found, outcome]) => {
  const plan = planFiles([{ path: 'f', wanted: version(wanted), shipped: version(shipped), found }]);
  expect(Object.keys(plan).filter((key) => plan[key].length > 0)).toEqual(outcome === 'none' ? [] : [outcome]);
});

test('mends a file whose writing was cut short, and makes no conflict of a mode', () => {
  const torn = { path: 'torn', wanted: version('b'), shipped: 'interrupted' as const, found: 'half' };
  const chmod = { path: 'chmod', wanted: version('a', 0o664), shipped: version('a'), found: 'x' };
  expect(planFiles([torn, chmod])).toEqual({ write: ['torn'], remove: [], conflicts: [] });
});

test('over any history, no edit goes missing and no write is lost without a choice', () => {
  const path = fc.constantFrom('a', 'b', 'c');
  const step = fc.oneof(
    fc.record({ edit: path, to: fc.option(fc.constantFrom('1', '2', '3'), { nil: undefined }) }),
    fc.record({ write: path }),
    fc.record({ choice: fc.constantFrom(undefined, 'local' as const, 'target' as const) }),
  );
  const property = fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
    const [here, there] = [{}, {}];
    let shipped = {};
    const factsOf = () =>
      ['a', 'b', 'c'].map((path) => ({
        path,
        wanted: version(here[path]),
        shipped: version(shipped[path]),
        found: there[path],
      }));
    for (const [index, step] of steps.entries()) {
      if ('edit' in step) here[step.edit] = step.to;
      if ('write' in step) there[step.write] = `written ${index}`;
      if (!('choice' in step)) continue;
      const edited = Object.keys(here).filter((path) => here[path] !== shipped[path]);
      const written = Object.keys(there).filter((path) => there[path]?.startsWith('written'));
      const contested = edited.filter((path) => here[path] && written.includes(path)).sort();
      const plan = planFiles(factsOf(), step.choice);
      expect(plan.conflicts).toEqual(contested);
      if (contested.length > 0 && !step.choice) continue;

      const before = { ...there };
      for (const path of [...plan.write, ...plan.remove]) there[path] = here[path];
      shipped = { ...here };
      for (const path of ['a', 'b', 'c']) {
        const isKept = written.includes(path) && !(step.choice === 'local' && contested.includes(path));
        expect(there[path]).toBe(isKept ? before[path] : here[path]);
      }
      expect(planFiles(factsOf())).toEqual({ write: [], remove: [], conflicts: [] });
    }
  });
  fc.assert(property, { seed: 12, numRuns: 500 });
});

test('names a few files of many', () => {
  expect(nameFiles([...'abcdef'])).toBe('a, b, c, d, e, f');
  expect(nameFiles([...'abcdefg'])).toBe('a, b, c, d, e and 2 more');
});
