import { expect, test } from 'vitest';
import { web } from '../support/services';
import { ask } from '../support/traffic';
import { routingHost } from './routing-support';

const domain = 'shop.example.com';

test.concurrent('restarts two replicas behind a domain, and updates them when they stop first', async (t) => {
  const { host, on, project } = await routingHost(t, 'remote');
  const p = project();
  const settings = { domain: `http://${domain}`, scale: { replica: 2 }, volumes: [{ path: '/data' }], ...on() };
  p.stack({ web: web('one', settings) });
  await p.pctl('deploy');
  await p.pctl('restart');
  expect((await ask({ host, domain })).body).toBe('one');
  p.stack({ web: web('two', settings) });
  await p.pctl('deploy');
  expect((await ask({ host, domain })).body).toBe('two');
});
