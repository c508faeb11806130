import { expect, test } from 'vitest';
import { withBases } from './service';

test("a service's context becomes its image, and every other stays", () => {
  const contexts = { a: 'service:base', b: 'service:base', c: './base', d: 'service:other' };
  expect(withBases({ context: '.', contexts }, { base: { ref: 'pctl-local:1', id: 'x' } })).toEqual({
    context: '.',
    contexts: { ...contexts, a: 'docker-image://pctl-local:1', b: 'docker-image://pctl-local:1' },
  });
});
