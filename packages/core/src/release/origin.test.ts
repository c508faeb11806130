import { expect, test } from 'vitest';
import { compareOrigins } from './origin';

test.for([
  [
    'one folder, on a laptop whose name has changed',
    { folder: 'home:/src/shop' },
    { folder: 'cafe:/src/shop' },
    'same',
  ],
  ['two folders outside git', { folder: 'pc:/a/shop' }, { folder: 'pc:/b/shop' }, 'unknown'],
  ['two clones', { folder: 'pc:/a', path: '', roots: ['1'] }, { folder: 'ci:/b', path: '', roots: ['1'] }, 'same'],
  [
    'two repositories',
    { folder: 'pc:/a', path: '', roots: ['1'] },
    { folder: 'pc:/a', path: '', roots: ['2'] },
    'different',
  ],
])('origins: %s', ([, a, b, verdict]) => {
  expect(compareOrigins(a, b)).toBe(verdict);
});
