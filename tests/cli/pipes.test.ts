import { expect, test } from 'vitest';
import { launch } from '../support/shell';
import { offline } from './support';

test.for([
  `pctl validate --env live --env-file <(echo TAG=piped)`,
  `pctl compose config --env-file <(echo TAG=piped)`,
  `echo 'services: {web: {image: "app:piped"}}' | pctl validate --name shop -c /dev/stdin`,
])('reads a pipe from the shell: %s', async (line, t) => {
  const p = offline(t);
  p.write({ 'compose.yaml': { services: { web: { image: 'app:${TAG}' } }, 'x-pctl': { environments: { live: {} } } } });
  const script = `pctl() { "$NODE" -- "$CLI" "$@"; }; ${line}`;
  const env = { NODE: process.execPath, CLI: p.cli };
  const { stdout } = await launch('bash', ['-c', script], { cwd: p.dir, env }).ended;
  expect(stdout).toContain('app:piped');
});
