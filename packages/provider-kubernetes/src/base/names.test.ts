import fc from 'fast-check';
import { expect, test } from 'vitest';
import { literal } from '../manifests/meta';
import { bytesOf } from '../manifests/storage';
import { isDnsName, labelValue, objectName, uniqueName } from './names';

const seeded = { seed: 6, numRuns: 500 };
const texts = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 100 }),
  fc.stringMatching(/^[a-zA-Z0-9_.-]{0,100}$/, { size: 'large' }),
);

test('any text gives a name that a Service can have, and one that is fit stays', () => {
  fc.assert(
    fc.property(texts, (text) => {
      expect([isDnsName(objectName(text)), isDnsName(uniqueName(text))]).toEqual([true, true]);
      expect(objectName(objectName(text))).toBe(objectName(text));
    }),
    seeded,
  );
  expect(['shop-web', 'Shop-my_api', '1st'].map((text) => objectName(text))).toEqual([
    'shop-web',
    'shop-my-api',
    'x-1st',
  ]);
});

test('long or alike names stay apart', () => {
  const long = 'a'.repeat(70);
  expect(objectName(`${long}1`)).not.toBe(objectName(`${long}2`));
  expect(uniqueName('/a/b')).not.toBe(uniqueName('/a-b'));
});

test('any stack or service name gives a label value', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[a-zA-Z0-9][a-zA-Z0-9_.-]{0,100}$/, { size: 'large' }), (name) => {
      expect(labelValue(name)).toMatch(/^[a-zA-Z\d]([\w.-]{0,61}[a-zA-Z\d])?$/);
    }),
    seeded,
  );
});

test('a word comes out of the expansion of variables as it went in', () => {
  const expand = (word: string) =>
    word.replace(/\$(\$|\([^)]*\)|[^ -~])/g, (_all, rest) => (rest === '$' ? '$' : 'LOST'));
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'$$$()aé {') }), (word) => {
      expect(expand(literal([word])[0])).toBe(word);
    }),
    seeded,
  );
  expect(literal(['echo $HOME'])).toEqual(['echo $HOME']);
});

test.each([
  ['10Gi', 10 * 2 ** 30],
  ['1.5Gi', 1536 * 2 ** 20],
  ['500M', 5e8],
  ['2k', 2000],
  ['1e3', 1000],
  ['1500m', 2],
])('the quantity %s is %d bytes', (quantity, bytes) => {
  expect(bytesOf(quantity)).toBe(bytes);
});
