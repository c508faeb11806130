import { expect, test, vi } from 'vitest';
import type { Host } from '../../base/host';
import { HELPER } from '../../base/labels';
import { adoptGateway, replaceGateway } from './containers';
import { findPart } from './state';

vi.mock('../../containers/sockets', () => ({ socketsOf: async () => [{ listening: true, port: 80 }] }));

const gateway = (Id: string, name: string, Running: boolean) => ({
  Id,
  Name: `/${name}`,
  State: { Running },
  Config: { Labels: { [HELPER]: 'proxy' } },
  HostConfig: { RestartPolicy: { Name: 'unless-stopped' } },
});
type Gateway = ReturnType<typeof gateway>;

/** `startNew` stands for the start of a container that is created here. */
function engineWith(containers: Gateway[], startNew = async () => {}): Host {
  function getContainer(key: string) {
    const find = (): Gateway => {
      const found = containers.find(({ Id, Name }) => Id === key || Name === `/${key}`);
      if (!found) throw Object.assign(new Error('No such container'), { statusCode: 404 });
      return found;
    };
    return {
      id: key,
      inspect: async () => structuredClone(find()),
      remove: async () => containers.splice(containers.indexOf(find()), 1),
      rename: async ({ name }: { name: string }) => Object.assign(find(), { Name: `/${name}` }),
      update: async (change: object) => Object.assign(find().HostConfig, change),
      stop: async () => Object.assign(find().State, { Running: false }),
      async start() {
        if (key === 'new') await startNew();
        find().State.Running = true;
      },
    };
  }
  async function createContainer({ name }: { name: string }) {
    containers.push(gateway('new', name, false));
    return getContainer('new');
  }
  const docker = { getContainer, createContainer, createVolume: async () => {} };
  return { docker, engine: { local: true } } as unknown as Host;
}

test.for([
  ['before the old one was removed', [gateway('old', 'pctl-proxy', false)]],
  ['before the rename', []],
] as const)('the new gateway of a run that was killed %s keeps serving, and gets its name', async ([, old]) => {
  const containers = [...old, gateway('next', 'pctl-proxy-next', true)];
  const host = engineWith(containers);
  await adoptGateway(host, await findPart(host, 'gateway'));
  expect(containers).toEqual([gateway('next', 'pctl-proxy', true)]);
});

test('while no gateway runs, the old one is set to come back with the engine, and after a failure it is as it was', async () => {
  const containers = [gateway('old', 'pctl-proxy', true)];
  let meanwhile: Gateway | undefined;
  const host = engineWith(containers, async () => {
    meanwhile = structuredClone(containers[0]);
    throw new Error('no room');
  });
  const old = await findPart(host, 'gateway');
  await expect(replaceGateway(host, old, 'network', { http: 80, https: 443 })).rejects.toThrow('no room');
  expect(meanwhile).toMatchObject({ State: { Running: false }, HostConfig: { RestartPolicy: { Name: 'always' } } });
  expect(containers).toEqual([gateway('old', 'pctl-proxy', true)]);
});
