import { expect, test } from 'vitest';
import { clientsToRestart, planNaming } from './naming';
import { tcp, USUAL_PORTS } from './network';

const named = (name: string, { options, ...more } = {}) => ({
  name,
  image: name,
  env: {},
  ports: [],
  expose: [],
  routes: [],
  mounts: [],
  dependsOn: [],
  container: {},
  replicas: { min: 1, max: 1 },
  networks: [{ network: { name: 'default' } }],
  options: { names: [name], ...options },
  ...more,
});
const health = { command: 'true' };
const caller = (URL: string) => ({ services: [named('web', { env: { URL } })] });
const built = { built: { exposed: [tcp(3000)] } };
const headless = { hasAddress: false, ports: [] };

test.each([
  ['a declared port', { expose: [tcp(81)] }, {}, {}, [81]],
  ['a further one that a pod has opened', { expose: [tcp(81)] }, {}, { open: [tcp(82)] }, [81, 82]],
  ['one that it had when it last ran', {}, {}, { live: { hasAddress: true, ports: [tcp(82)] } }, [82]],
  ["a built image's", {}, built, {}, [3000]],
  ['a worker in that image', { command: ['work'] }, built, {}, undefined],
  ['a check, and no port yet', { health }, {}, {}, USUAL_PORTS],
  ['a port at which another calls it', { expose: [tcp(81)] }, {}, caller('http://API:4321/'), [81, 4321]],
  ['one in a mounted file', {}, {}, { files: ['proxy_pass http://api:3000;'] }, USUAL_PORTS],
  ['a password after its name', {}, {}, caller('postgres://api:4321@db/'), undefined],
  ["another's port", {}, {}, caller('http://my.api:4321'), undefined],
  ['no sign of a port', {}, {}, {}, undefined],
  ['headless pods that stay', { expose: [tcp(81)] }, {}, { live: headless, keepsPods: true }, undefined],
  ['headless pods that are replaced', {}, {}, { live: headless, open: [tcp(81)] }, [81]],
  ['no shell', { ports: [tcp(81)] }, { shell: false }, {}, undefined],
  ['no shell, and expose', { expose: [tcp(80)] }, { shell: false }, {}, USUAL_PORTS],
  ['the option', { expose: [tcp(81)], options: { headless: true } }, {}, {}, undefined],
  ['a job', { expose: [tcp(81)], job: true }, {}, {}, undefined],
])('the ports of the address of a service with %s', (_what, settings, details, facts, ports) => {
  const { naming } = planNaming({ service: named('api', settings), image: { details } }, { services: [], ...facts });
  expect(naming.hasAddress ? naming.ports.map(({ container }) => container) : undefined).toEqual(ports);
});

test('the members of a cluster find each other before they are ready, and do not restart each other', () => {
  const member = (name: string) => named(name, { image: 'etcd', health, env: { PEERS: 'one:2380,two:2380' } });
  const services = [member('one'), member('two'), named('app', { health, env: { ETCD: 'one:2379' } })];
  const addressed = services.map((service) => planNaming({ service }, { services }).naming.hasAddress);
  expect([addressed, clientsToRestart(services[0], services)]).toEqual([[false, false, true], ['app']]);
});
