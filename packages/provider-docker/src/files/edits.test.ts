import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editedFiles, journalAfter, planEdits } from './edits';
import { resolveUser } from './owner';
import { parseLook, VACANT } from './scripts';

const file = (path: string, hash: string) => ({ path, type: 'file' as const, mode: 420, size: 1, hash });

test('reads a journal as the first release of pctl wrote it', () => {
  const files = { 'conf/same': 'a 420', 'conf/gone': 'a 420', 'conf/ignored': 'a 420', 'conf/torn': '*' };
  const journal = { files, places: { conf: Object.keys(files) }, seeding: [] };
  const entries = [file('same', 'a'), file('torn', 'b'), file('new/file', 'b'), file('stub', 'b')];
  const shipment = { base: 'conf', entries, isHere: (key) => key === 'conf/ignored' };
  const found = new Map(Object.entries({ 'conf/gone': 'a', 'conf/torn': 'half', 'conf/stub': VACANT }));
  const edited = editedFiles(journal, shipment);
  expect(planEdits('conf', edited, found)).toEqual({
    write: ['conf/new', 'conf/torn', 'conf/new/file', 'conf/stub'],
    remove: ['conf/gone', 'conf/torn', 'conf/stub'],
    conflicts: [],
  });
  expect(editedFiles(journalAfter(journal, shipment, edited), shipment)).toEqual([]);
  expect(editedFiles(journal, { ...shipment, entries: undefined })).toEqual([]);
});

test('finds each hash again, whatever the names of the files', () => {
  const name = fc.string({ unit: fc.constantFrom(...'ab \n\\/.é-'), minLength: 1 });
  const property = fc.property(fc.uniqueArray(name), (names) => {
    const hashes = new Map(names.map((each, index) => [each, `${index}`.padStart(64, 'f')]));
    const kinds = names.map((each) => `./${each}\0something else\0`);
    const sums = [...hashes].map(([each, hash]) => `${hash}  ./${each}\n`);
    expect(parseLook([...kinds, ...sums].join(''))).toEqual(hashes);
  });
  fc.assert(property, { seed: 12 });
});

test.for([
  ['1000', { uid: 1000, gid: 0 }],
  ['33', { uid: 33, gid: 34 }],
  ['www', { uid: 33, gid: 34 }],
  ['www:staff', { uid: 33, gid: 50 }],
  ['7:8', { uid: 7, gid: 8 }],
  [':staff', { uid: 0, gid: 50 }],
  ['nobody', undefined],
  ['www:none', undefined],
] as const)('reads the user %s', ([spec, owner]) => {
  expect(resolveUser(spec, 'root:x:0:0::/:\nwww:x:33:34::/:\n', 'staff:x:50:\n')).toEqual(owner);
});
