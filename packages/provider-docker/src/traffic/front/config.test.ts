import { expect, test } from 'vitest';
import { haproxyConfig } from './config';

const front = { ports: [80], marker: 20_000, ipv6: false };
const fallback = { servers: ['old-1'], at: 1_800_000_000 };

test('a hold ends at its deadline, and then leads to the fallback', () => {
  const config = haproxyConfig({ ...front, servers: [], fallback });
  expect(config).toContain('use_backend relay-tcp if { date -m int lt 1800000000 }\n  default_backend tcp\n');
  expect(config).toMatch(/backend tcp\n {2}mode tcp\n {2}server old-1 /);
});

test('a front with ready servers has no use for a fallback', () => {
  expect(haproxyConfig({ ...front, servers: ['new-1'], fallback })).not.toMatch(/old-1|date/);
});
