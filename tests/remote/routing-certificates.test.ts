import { memoized, type Route } from '@pctl/core/provider';
import { connectEngine } from '@pctl/engine';
import { test } from 'vitest';
import type { Host } from '../../packages/provider-docker/src/base/host';
import { requestRoute } from '../../packages/provider-docker/src/traffic/proxy/probe';
import { startPebble } from '../support/pebble';
import { web } from '../support/services';
import { eventually } from '../support/shell';
import { ask } from '../support/traffic';
import { KINDS, routingHost } from './routing-support';

test.concurrent.for(KINDS)(
  'on a %s engine, a domain gets its certificate from Pebble, and a failed challenge has its cause',
  async (kind, t) => {
    const { expect } = t;
    const { server, host, engine, on, project } = await routingHost(t, kind);
    const p = project();
    const pebble = await startPebble(server);
    await engine.docker('run', '--detach', '--name', 'stranger', 'busybox', 'httpd', '-f', '-h', '/www');
    const stranger = (await engine.inspect('stranger')).NetworkSettings.Networks.bridge.IPAddress;
    await engine.docker('run', '--detach', '--name', 'closed', 'busybox', 'sleep', '600');
    const closed = (await engine.inspect('closed')).NetworkSettings.Networks.bridge.IPAddress;
    const records = { shop: host, www: host, moved: stranger, closed };
    for (const [name, address] of Object.entries(records)) await pebble.point(`${name}.example.com`, address);
    const basicAuth = { user: 'ann', password: 'open sesame' };
    const domain = [
      { host: 'shop.example.com', redirectFrom: 'www.example.com', basicAuth },
      ...['moved', 'closed', 'unknown'].map((name) => `${name}.example.com`),
    ];
    p.stack({ web: web('shop', { domain, ...on({ proxy: { acme: pebble.acme, email: 'ann@example.com' } }) }) });
    await p.pctl('deploy');
    const visit = (name: string) => eventually(() => ask({ host, domain: `${name}.example.com`, ca: pebble.ca }));
    expect([(await visit('shop')).status, (await visit('www')).status]).toEqual([401, 308]);

    const ssh = kind === 'remote' ? { host: server.host } : undefined;
    const connection = await connectEngine({ env: { ...process.env, ...p.env }, cwd: p.dir, ssh });
    t.onTestFinished(connection.close);
    const target = { engine: connection, docker: connection.docker, once: memoized() } as Host;
    const request = (name: string, more: Partial<Route> = {}) =>
      requestRoute(target, { host: `${name}.example.com`, path: '/', tls: true, ...more }, { signal: t.signal });
    const valid = { certificate: { state: 'valid' } };
    expect(await request('shop', { basicAuth })).toMatchObject({ status: 200, fromProxy: false, ...valid });
    expect(await request('absent', { tls: false })).toEqual({ status: 404, fromProxy: true });
    for (const [name, cause] of Object.entries({ moved: 'elsewhere', closed: 'unreachable', unknown: 'dns' })) {
      await eventually(async () => (await request(name)).certificate?.state === 'failed');
      expect(await request(name)).toMatchObject({ status: 200, certificate: { cause } });
    }
    await p.pctl('stop');
    expect(await request('shop', { basicAuth })).toMatchObject({ status: 503, fromProxy: true, ...valid });
  },
);
