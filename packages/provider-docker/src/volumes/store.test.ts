import { expect, test } from 'vitest';
import { storeOf } from './store';

test.each([
  ['shop_data', true, 'volume'],
  ['pctl-files.shop.0123', false, 'volume'],
  ['/var/lib/docker/pctl/shop/data/db', false, 'upload'],
  ['/var/lib/docker/pctl/shop', true, 'upload'],
  ['/var/lib/docker/pctl-other/db', false, 'server'],
  ['/home/me/pctl/shop/db', true, 'local'],
  ['C:\\shop\\db', true, 'local'],
])('%s, on an engine that is local: %s, is of the kind %s', async (store, local, kind) => {
  const docker = { info: async () => ({ DockerRootDir: '/var/lib/docker' }) };
  const host = { engine: { local }, docker, once: (_key, ask) => ask() };
  expect((await storeOf(host, store)).kind).toBe(kind);
});
