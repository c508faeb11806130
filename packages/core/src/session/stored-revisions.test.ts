import { expect, test } from 'vitest';
import { service, world } from '../../test/memory';
import { deploy } from '../commands/deploy';
import { rollback } from '../commands/rollback';
import { unpack } from '../release/packing';

test("an image is brought back with the file's login, which no release stores", async () => {
  const memory = world();
  const logins: unknown[] = [];
  const note = async ({ service }) => void logins.push(service.registry.password);
  const connect = async (context) => ({
    ...(await memory.provider.connect(context)),
    revisions: { obstacleTo: note, refetch: note },
  });
  const options = (text: string) => {
    const registry = { url: 'registry.test/app', username: 'ann', password: `password-${text}` };
    return memory.options({ web: service(text, { registry }) }, { providers: [{ ...memory.provider, connect }] });
  };
  for (const text of ['one', 'two']) await deploy(options(text));
  await rollback(options('three'));
  expect(logins).toEqual(['password-three', 'password-three']);
  expect(JSON.stringify(unpack(memory.hosts.get('shop a').records.get('ledger').value))).not.toContain('password-');
});
