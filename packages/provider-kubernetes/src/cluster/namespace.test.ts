import { expect, test, vi } from 'vitest';
import { ApiError } from '../api/connection';
import { create } from './namespace';
import { Scope } from './scope';

const secret = { kind: 'Secret', metadata: { name: 's' } };

function createAfter(reply: object) {
  const put = vi.fn(async (object) => object).mockRejectedValueOnce(new ApiError(403, 'denied', reply));
  return create(new Scope({ put }, { stack: 'shop', signal: new AbortController().signal }, {}), secret);
}

test.each([
  ['is being removed', { details: { causes: [{ reason: 'NamespaceTerminating' }] } }],
  ['lacks its account', { message: 'error looking up service account: serviceaccount "default" not found' }],
])('an object waits for a namespace that %s', async (_what, reply) => {
  expect(await createAfter(reply)).toEqual(secret);
});

test('any other denial is final', async () => {
  await expect(createAfter({ message: 'exceeded quota' })).rejects.toThrow('denied');
});
