import { expect, test } from 'vitest';
import { nextTracking } from './tracked';

const here =
  (...files: string[]) =>
  (file: string) =>
    files.includes(file);
const first = { tracked: ['conf', 'db', 'old'], kept: [] };
const second = nextTracking(first, ['conf'], here('conf', 'db'));

test('a file that leaves git is kept if it is still here, and for good', () => {
  expect(second).toEqual({ tracked: ['conf'], kept: ['db'] });
  expect(nextTracking(second, ['conf'], here())).toEqual(second);
  expect(nextTracking(second, ['conf', 'db'], here('db')).kept).toEqual([]);
});

test('a rollback keeps what was kept, and no more', () => {
  const back = nextTracking(second, first.tracked);
  expect(nextTracking(back, ['conf'])).toEqual(second);
  expect(nextTracking(back, ['conf'], here())).toEqual({ tracked: ['conf'], kept: [] });
});
