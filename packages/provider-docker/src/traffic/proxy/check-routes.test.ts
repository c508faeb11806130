import { expect, test } from 'vitest';
import type { Host, Service } from '../../base/host';
import { checkRoutes } from './check-routes';

test.for([
  ['pctl-proxy-issuer', undefined, ['docker.proxyName']],
  ['pctl-proxy-router', undefined, ['docker.proxyName']],
  ['pctl-proxy-next', undefined, ['docker.proxyName']],
  ['shop-web', 'pctl-proxy', ['docker.proxyName']],
  ['pctl-proxy-web', undefined, []],
] as const)('the service %s with the container name %s gets the refusals %j', async ([id, name, codes]) => {
  const service = { id, container: { name }, replicas: { max: 1 }, ports: [], routes: [] } as unknown as Service;
  const { refusals } = await checkRoutes({} as Host, service, [service]);
  expect(refusals.map(({ code }) => code)).toEqual(codes);
});
