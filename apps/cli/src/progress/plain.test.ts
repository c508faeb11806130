import { expect, test } from 'vitest';
import { PlainReporter } from './plain';

test('a start is told once for a lone container, and for each replica and their service', () => {
  const printed = [];
  const channel = { lines: (lines) => printed.push(...lines), style: {} };
  const reporter = new PlainReporter({ stdout: channel, stderr: channel }, false);
  for (const [id, instance] of [
    ['a-db', 'a-db'],
    ['a-web', 'a-web-1'],
  ]) {
    reporter.event({ type: 'started', provider: 'docker', id, instance });
    reporter.event({ type: 'service', provider: 'docker', id, outcome: 'started' });
  }
  expect(printed).toEqual(['a-db', 'a-web-1', 'a-web'].map((name) => `[docker] started "${name}"`));
});
