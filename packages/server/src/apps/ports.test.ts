import { PctlError } from '@pctl/core';
import { expect, it } from 'vitest';
import { likelyPort, onOwnPort } from './ports';

const FIRST = likelyPort({ all: [] }, { name: 'shop' });

/** Deploys "shop" to a target on which `failure` says what goes wrong at each port. */
async function deploy(shop, failure, others = []) {
  const [app, tried] = [{ name: 'shop', ...shop }, []];
  const store = { all: [app, ...others], update: async (_name, change) => void Object.assign(app, change(app)) };
  const attempt = async (port) => {
    tried.push(port - FIRST);
    const problem = failure(port);
    if (problem) throw new PctlError('failed', problem.message, { problems: [problem] });
  };
  const error = await onOwnPort(store, { ...app }, attempt).catch(({ message }) => message);
  return { tried, port: app.port, error };
}
const below = (free) => (port) => port < free && { code: 'docker.portTaken', data: { port }, message: 'It is in use' };

it("passes over other apps' ports, and those that the target refuses", async () => {
  const others = [{ name: 'other', port: FIRST + 1 }];
  expect(await deploy({}, below(FIRST + 3), others)).toEqual({ tried: [0, 2, 3], port: FIRST + 3 });
});

it('keeps no port on which nothing was ever deployed', async () => {
  expect(await deploy({ port: FIRST }, below(FIRST + 1))).toEqual({ tried: [0, 1], port: FIRST + 1 });
  expect(await deploy({}, () => ({ message: 'The build failed' }))).toEqual({ tried: [0], error: 'The build failed' });
  expect((await deploy({}, below(30_000))).tried).toHaveLength(10);
});

it('never moves an app that has an address', async () => {
  expect(await deploy({ deployed: true, port: FIRST + 5 }, below(30_000))).toEqual({
    tried: [5],
    port: FIRST + 5,
    error: expect.stringContaining('is in use'),
  });
});
