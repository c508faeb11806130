import { expect, test } from 'vitest';
import { healthCommandOf } from './health';

test.each([
  [['CMD', 'a', 'b c'], undefined, ['a', 'b c']],
  [['CMD-SHELL', 'a b'], undefined, ['/bin/sh', '-c', 'a b']],
  [
    ['CMD-SHELL', 'a b'],
    ['bash', '-ec'],
    ['bash', '-ec', 'a b'],
  ],
  [['NONE'], undefined, undefined],
  [undefined, undefined, undefined],
])('the test %j, with the shell %j, runs %j', (Test, Shell, command) => {
  expect(healthCommandOf({ Healthcheck: { Test }, Shell })).toEqual(command);
});
