import { expect, test } from 'vitest';
import { rotated } from './log-rotation';

const STOCK = { Type: 'json-file', Config: {} };
const OURS = { 'max-size': '10m', 'max-file': '3' };

test.for([
  ['nobody chooses', undefined, STOCK, OURS],
  ['the file sets only a tag', { options: { tag: 'web' } }, STOCK, { ...OURS, tag: 'web' }],
  [
    'the file names json-file on an engine that uses journald',
    { driver: 'json-file' },
    { Type: 'journald', Config: { tag: 'x' } },
    OURS,
  ],
  ['the file sets a size', { options: { 'max-size': '1g' } }, STOCK, undefined],
  ['the file names another driver', { driver: 'syslog' }, STOCK, undefined],
  ['the engine sets a size', undefined, { Type: 'json-file', Config: { 'max-size': '50m' } }, undefined],
  ['the engine has another driver', undefined, { Type: 'local', Config: {} }, undefined],
])('the logs of a container, when %s', ([, logging, defaults, options]) => {
  expect(rotated(logging, defaults)).toEqual(options && { Type: 'json-file', Config: options });
});
