import { expect, test } from 'vitest';
import { routedPorts } from './expectations';

test.each([
  ['the port that it names', [3000], 8000, [], [3000], 0, 8000],
  ["the file's only port", [3000], undefined, [80], [80], 0, 3000],
  ['the one port that listens', [], undefined, [], [3000], 0, 3000],
  ['80, if two listen', [], undefined, [], [3000, 9229], 0, 80],
  ["the image's port, which has yet to listen", [], undefined, [3000], [9229], 5000, 3000],
  ["the one that listens, if the image's is outdated", [], undefined, [80], [8080], 11_000, 8080],
  ["the image's port, if none can be seen", [], undefined, [3000], undefined, 11_000, 3000],
])('a domain leads to %s', (_, declared, port, exposed, listening, upMs, routed) => {
  const ports = declared.map((container) => ({ container, protocol: 'tcp' }));
  expect(routedPorts({ ports, expose: [], routes: [{ port }] }, exposed, listening, upMs)).toEqual([routed]);
});
