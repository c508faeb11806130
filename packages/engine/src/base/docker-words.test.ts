import { expect, test } from 'vitest';
import { dockerWords } from './docker-words';

test.each([
  ['driver failed on endpoint web (1f): Bind for 0.0.0.0:8080 failed: port is already allocated', '8080'],
  ['Error starting userland proxy: listen tcp4 127.0.0.1:81: bind: address already in use', '81'],
  ['Error starting userland proxy: listen tcp6 [::]:82: bind: address already in use', '82'],
  ['failed to bind host port for 0.0.0.0:83:172.18.0.2:80/tcp: address already in use', '83'],
  ['listen tcp4 10.0.0.1:84: bind: cannot assign requested address', undefined],
])('the port in use in "%s"', (said, port) => {
  expect(dockerWords.portInUse.exec(said)?.[1]).toBe(port);
});
