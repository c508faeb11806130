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

test.concurrent('leaves no TCP front behind, also when its containers went first', async (t) => {
  const { host, engine, on, project } = await routingHost(t, 'remote');
  const p = project();
  const fronts = () => engine.lines('ps', '--all', '--filter', 'label=pctl-helper=front', '--format', '{{.Names}}');
  const pair = { scale: { replica: 2 }, ...on() };
  const volumes = [{ path: '/data' }];
  p.stack({
    shop: web('shop', { ...pair, ports: ['8081:80'] }),
    files: web('files', { ...pair, volumes, ports: ['8082:80'] }),
  });
  await p.pctl('deploy');
  expect(await fronts()).toHaveLength(2);
  await engine.docker('rm', '--force', `${p.name}-shop-1`, `${p.name}-shop-2`);

  p.stack({ shop: web('alone', { ...on(), ports: ['8081:80'] }), files: web('files', { ...pair, volumes }) });
  await p.pctl('deploy');
  expect((await ask({ host, port: 8081 })).body).toBe('alone');
  expect(await fronts()).toEqual([]);
});
