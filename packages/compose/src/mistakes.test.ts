import * as core from '@pctl/core';
import { formatProblem } from '@pctl/core/internal';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { world } from '../../core/test/memory';
import * as compose from '.';
import { type Files, project, refusal, web } from './test-support';

const START = 'services:\n  web:\n    image: nginx\n';
const TARGET = 'x-pctl: {provider: {name: memory, options: {host: a}}}\n';

const problemsOf = (text: string, options = {}) => refusal(compose.loadCompose(project(text, options)));
const optionsFor = (files: Files | string) => ({
  ...project(files),
  providers: [world().provider],
  modules: { '@pctl/compose': async () => compose },
});

test.for([
  ['ports: [80, 81\n', '[', ']'],
  ['ports: ["80:80"\n    restart: always\n  db:\n    image: db\n', '[', ']'],
  ['ports: &open [ # which\n      80,\n\n', '[', ']'],
  ['healthcheck: {test: [a, b]\n    restart: always\n', '{', '}'],
  ['restart: "always\n    user: ada\n', '"', '"'],
  ['restart: "always\n    ports: ["80:80"]\n', '"', '"'],
  ['ports: ["80:80]\n    user: "ada"\n', '"', '"'],
  ["restart: 'always", "'", "'"],
])('names the line on which %j is left open', async ([tail, opener, closer]) => {
  expect(await problemsOf(`${START}    ${tail}`)).toEqual([
    `Not valid YAML: The ${opener} on this line has no closing ${closer} (compose.yaml:4)`,
  ]);
});

test('a missing comma in a list over several lines is not taken for an open one', async () => {
  expect(await problemsOf(`${START}    ports: [\n      "80"\n      "81"\n    ]\n`)).toEqual([
    expect.stringMatching(/Missing , .*:6\)$/),
  ]);
});

test('wherever a file is cut off, its problems are on lines that it has', async () => {
  const whole = `${START}    ports: ["80:80", {target: 81}]\n    command: 'a b'\n    labels:\n      a: "b\n        c"\n`;
  const property = fc.asyncProperty(fc.nat(whole.length), fc.constantFrom('', '\n', '\r\n\r\n'), async (at, end) => {
    const text = whole.slice(0, at) + end;
    const { problems = [] } = await compose.loadCompose(project(text)).catch((error) => error);
    for (const { line = 1 } of problems) expect(line).toBeLessThanOrEqual(text.trimEnd().split('\n').length);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

const SHARED = `x-app: &app
  image: app
  env_file: .env
  environment:
    KEY: \${KEY:?}
services:
  web: *app
  worker: *app
  tool: {image: app, profiles: [tools]}
`;

test('a mistake under an anchor is reported once', async () => {
  expect(await problemsOf(SHARED)).toEqual([
    expect.stringMatching(/".env" does not exist.*:3\)$/),
    expect.stringMatching(/Required variable KEY.*:5\)$/),
  ]);
  const { warnings } = await core.validate(optionsFor(`services:\n  a: &a\n    build: gone\n  b: *a\n${TARGET}`));
  expect(warnings.filter(({ message }) => message.startsWith('gone'))).toMatchObject([{ line: 3 }]);
});

test('without its secrets, a stack can be looked at and rolled back, but not deployed', async () => {
  const options = optionsFor(SHARED.replace('env_file: .env', 'user: ada') + TARGET);
  for (const KEY of ['first', 'second']) await core.deploy({ ...options, vars: { KEY } });
  await expect(core.deploy(options)).rejects.toThrow('Required variable KEY');
  expect(await core.rollback(options)).toMatchObject({ release: 3 });
  expect((await core.status(options)).services.map(({ state }) => state)).toEqual(['running', 'running']);
  expect(await core.plan({ ...options, vars: { KEY: 'first' } })).toMatchObject({ changes: false });
  expect(await core.history(optionsFor(SHARED + TARGET))).toEqual([]);
});

test.for([
  `${START}x-pctl: {provider: {name: memory, options: {host: "\${HOST:?}"}}}`,
  `name: \${NAME:?}\n${START}${TARGET}`,
  `${START}    pctl: {provider: other}\n${TARGET}`,
  `${START}    extends: {file: gone.yaml, service: base}\n${TARGET}`,
  `${START}provider: other\n${TARGET}`,
])('a mistake that may hide the target stops every command: %j', async (text) => {
  await expect(core.history(optionsFor(text))).rejects.toThrow('Invalid Compose file');
});

test.for([
  `name: shop-\${PLACE:-live}\n${SHARED}${TARGET}`,
  `name: shop\${PLACE}\n${SHARED}${TARGET}`,
  SHARED + TARGET.replace('host: a', 'host: "${PLACE:-a}"'),
  `${SHARED}  db: {image: db, x-pctl: {provider: {name: memory, options: {host: "\${PLACE:-b}"}}}}\n${TARGET}`,
  `${SHARED}${TARGET.replace(/}\n/, ', environments: {live: {name: "shop-${PLACE:-live}"}}}')}`,
])('without its .env, a stack is not looked for where the defaults lead: %j', async (text) => {
  const options = { ...optionsFor(text), environment: text.includes('environments') ? 'live' : undefined };
  await expect(core.history(options)).rejects.toThrow('Required variable KEY');
  expect(await core.history({ ...options, vars: { PLACE: 'c' } })).toEqual([]);
});

test('a name that is given needs none of the variables in that of the file', async () => {
  const options = optionsFor(`name: shop-\${PLACE:-live}\n${SHARED}${TARGET}`);
  expect(await core.history({ ...options, name: 'shop-test' })).toEqual([]);
});

test.for([
  [`${START}x-pctl: {host: me@box}`, 'it belongs under "options" in "provider"'],
  [`${START}x-pctl: {target: prod}`, 'the keys here are provider, registry'],
  [`${START}    domain: example.com`, 'a domain belongs under "x-pctl" in its service'],
])('says where a setting belongs: %j', async ([text, advice]) => {
  expect(await problemsOf(text)).toEqual([expect.stringContaining(advice)]);
});

test('an environment is not taken for a service', async () => {
  const text = `${START}x-pctl: {environments: {live: {name: live}}}`;
  expect(await problemsOf(text, { services: ['live'] })).toEqual([expect.stringContaining('pass --env live')]);
});

test.for([
  ['volumes: ["./ngnix.conf:/etc/nginx.conf"]', /ngnix.conf does not exist.*empty folder; did you mean "nginx.conf"/],
  ['volumes: ["./site:/www:ro"]', /site does not exist, so \/www will be an empty folder/],
  ['volumes: ["./data:/data", "./data/public:/www:ro", "./nginx.conf:/a.conf:ro", "./conf.d:/conf.d"]'],
  ['build: ./ap', /ap does not exist, so the image cannot be built; did you mean "app"/],
  ['build: .', /Dockerfile does not exist/],
  ['build: ./app'],
  ['build: https://example.com/app.git'],
])('validate warns of what is missing, and of nothing else: %s', async ([keys, warning]) => {
  const files = { 'compose.yaml': web(keys, TARGET), 'nginx.conf': '', 'app/Dockerfile': 'FROM scratch' };
  const { warnings } = await core.validate(optionsFor(files));
  expect(warnings.map(formatProblem).filter((text) => text.includes('exist'))).toEqual(
    warning ? [expect.stringMatching(warning)] : [],
  );
});

test.for([
  'healthcheck: {test: [CMD, a], interval: 5}',
  'healthcheck: {test: [CMD, a], timeout: "5"}',
  'healthcheck: {test: [CMD, a], start_period: 0.5}',
  'stop_grace_period: 30',
  'deploy: {restart_policy: {delay: 5}}',
  'deploy: {resources: {limits: {memory: 512}}}',
])('says to add a unit: %s', async (keys) => {
  const problems = await refusal(core.validate(optionsFor(web(keys, TARGET))));
  expect(problems).toEqual([expect.stringMatching(/add a unit.*\(compose.yaml:2\)$/)]);
});

test.for([
  ['deploy: {replicas: 1000000000}', 'Must be at most 1000'],
  ['scale: 1001', 'Must be at most 1000'],
  [`expose: [${Array.from({ length: 5000 }, (_, index) => `"${index + 1}-65535"`)}]`, 'at most 65535 exposed ports'],
  ['stop_grace_period: 9999h', 'Must be at most 24d'],
  ['x-pctl: {timeout: 25d}', 'Must be at most 24d'],
])('refuses a count beyond its limit (%#)', async ([keys, limit]) => {
  const problems = await refusal(core.validate(optionsFor(web(keys, TARGET))));
  expect(problems).toEqual([expect.stringContaining(`${limit} (compose.yaml:2)`)]);
});

test('warns that a bare memory limit is bytes', async () => {
  const { warnings } = await core.validate(optionsFor(web('mem_limit: 512', TARGET)));
  expect(warnings.map(formatProblem)).toEqual([expect.stringMatching(/mem_limit: .*add a unit/)]);
});
