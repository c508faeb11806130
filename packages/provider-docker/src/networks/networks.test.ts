import { expect, test } from 'vitest';
import { hasSettings } from './networks';

const found = {
  Driver: 'bridge',
  Internal: false,
  Attachable: false,
  EnableIPv6: false,
  Options: { mtu: '1400' },
  Labels: { tier: 'back', 'com.docker.compose.project': 'shop' },
  IPAM: { Config: [{ Subnet: '10.0.0.0/24', Gateway: '10.0.0.1' }] },
};

test.each([
  [{}, true],
  [{ driver: 'bridge', driverOptions: { mtu: '1400' }, labels: { tier: 'back' } }, true],
  [{ ipam: { config: [{ subnet: '10.0.0.0/24' }] } }, true],
  [{ ipam: { config: [{ subnet: '10.0.1.0/24' }] } }, false],
  [{ internal: true }, false],
  [{ enableIpv6: true }, false],
  [{ driver: 'macvlan' }, false],
  [{ driverOptions: { mtu: '1500' } }, false],
])('a network that Compose made has the settings %j: %s', (settings, expected) => {
  expect(hasSettings(found, settings)).toBe(expected);
});
