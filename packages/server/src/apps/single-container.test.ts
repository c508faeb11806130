import { expect, it } from 'vitest';
import { singleContainer } from './single-container';

async function webOf(options, vars) {
  const stack = singleContainer(options, 'shop', { kind: 'dockerfile', port: 80 }, vars);
  return (typeof stack === 'function' ? stack(20001) : stack).services.web;
}

it.each([
  [{}, { PORT: '81' }, { ports: ['20001:81'], env: { PORT: '81' } }],
  [{}, { PORT: '' }, { ports: ['20001:80'], env: { PORT: '80' } }],
  [{ domain: 'apps.example.com' }, {}, { domain: { host: 'shop.apps.example.com', port: 80 } }],
  [{ domain: 'http://apps.localhost' }, {}, { domain: { host: 'http://shop.apps.localhost' } }],
  [{ domain: 'apps.example.com' }, { PCTL_DOMAIN: 'shop.example' }, { domain: { host: 'shop.example' } }],
])('gives an app one address, with %j and %j', async (options, vars, expected) => {
  const web = await webOf(options, vars);
  expect(web).toMatchObject(expected);
  expect('ports' in web).toBe(!('domain' in web));
});

it('refuses a PORT that is none', () => expect(webOf({}, { PORT: 'http' })).rejects.toThrow('must be a port number'));
