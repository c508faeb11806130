import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { checkStateEntry, followed } from './kubeconfig';

const dir = mkdtempSync(join(tmpdir(), 'pctl-kubeconfig-'));
afterAll(() => rmSync(dir, { recursive: true }));

function envOf(name, host, namespace) {
  const KUBECONFIG = join(dir, `${name}-${host}-${namespace}`);
  const contexts = [{ name, context: { cluster: 'c', namespace } }];
  const clusters = [{ name: 'c', cluster: { server: `https://${host}.example` } }];
  writeFileSync(KUBECONFIG, JSON.stringify({ 'current-context': name, contexts, clusters }));
  return { KUBECONFIG };
}

test.each([
  [{}, ['prod', 'a', 'shop'], undefined],
  [{}, ['renamed', 'a', 'shop'], undefined],
  [{}, ['prod', 'moved', 'shop'], undefined],
  [{}, ['staging', 'b', 'shop'], expect.stringMatching(/to prod\/shop, .* to staging\/shop; .* context=staging/)],
  [{}, ['prod', 'a', 'other'], expect.stringContaining('namespace=other')],
  [{ context: 'prod' }, ['prod', 'a', 'other'], expect.stringContaining('namespace=other')],
  [{ namespace: 'shop' }, ['prod', 'a', 'other'], undefined],
  [{ namespace: 'shop' }, ['staging', 'b', 'shop'], expect.stringContaining('context=staging')],
])('a stack that went to prod/shop by %j, under the context %j', (address, now, expected) => {
  const entry = { ...address, followed: followed(address, envOf('prod', 'a', 'shop')) };
  expect(checkStateEntry(entry, envOf(...now))?.message).toEqual(expected);
});
