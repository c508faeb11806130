import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { composeConfig, formatConfig } from './config';
import { project, web } from './test-support';

test('the document has long forms and leaves out what no service uses', async () => {
  const text = web(
    'ports: [1082:21], mem_limit: 1k, stop_grace_period: 90s, user: $$a, tty: false, x-own: 1',
    'volumes: {unused: }\nx-top: [1]',
  );
  const { document } = await composeConfig(project(text));
  expect(JSON.parse(formatConfig(document, 'json'))).toEqual({
    name: 'shop',
    services: {
      web: {
        command: null,
        entrypoint: null,
        image: 'nginx',
        mem_limit: '1024',
        networks: { default: null },
        ports: [{ mode: 'ingress', target: 21, published: '1082', protocol: 'tcp' }],
        stop_grace_period: '1m30s',
        user: '$$a',
      },
    },
    networks: { default: { name: 'shop_default', ipam: {} } },
    'x-top': [1],
  });
  const { web: asYaml } = parse(formatConfig(document, 'yaml')).services;
  expect([asYaml['x-own'], 'command' in asYaml]).toEqual([1, false]);
});

test('the YAML reads back as the same project, whatever its text', async () => {
  const awkward = fc.constantFrom(
    'yes',
    '0755',
    '089',
    '1_0',
    '1e3',
    '0X1f',
    '2024-1-5',
    '1:21',
    '~',
    '-0',
    '.5_0',
    '<<',
    ' \n',
    '\n \n',
  );
  const text = fc.oneof(awkward, fc.string({ unit: fc.constantFrom(...'a1 ${}:#-"\'\n.é') }));
  const property = fc.asyncProperty(fc.array(text, { minLength: 1 }), async (words) => {
    const options = project(web(`command: ${JSON.stringify(words).split('$').join('$$')}`));
    const { document } = await composeConfig(options);
    writeFileSync(join(options.cwd, 'compose.yaml'), formatConfig(document, 'yaml'));
    expect((await composeConfig(options)).document).toEqual(document);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test.for(['\n    !!merge <<: *common', '\n    !!merge "<<": [*common]', ' {!!merge <<: *common}'])(
  'merges a key that is tagged, as yq writes it: %j',
  async (service) => {
    const { document } = await composeConfig(project(`x-common: &common {image: app}\nservices:\n  web:${service}\n`));
    expect(document.services).toMatchObject({ web: { image: 'app' } });
  },
);

test('keeps the reference to an empty service, as Compose does, and passes it on to no other', async () => {
  const options = project({
    'compose.yaml': `services:
  web: {image: app, extends: {file: base.yaml, service: empty}}
  other: {extends: {file: compose.yaml, service: web}}`,
    'base.yaml': 'services:\n  empty:\n',
  });
  const { web, other } = (await composeConfig(options)).document.services as Record<string, { extends?: object }>;
  expect([web.extends, other.extends]).toEqual([{ file: `${options.cwd}/base.yaml`, service: 'empty' }, undefined]);
});
