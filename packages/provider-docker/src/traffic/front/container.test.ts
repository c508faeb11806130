import { normalizeStack, validateStack } from '@pctl/core';
import { digestOf } from '@pctl/core/provider';
import { expect, test } from 'vitest';
import { HAPROXY_IMAGE } from '../proxy/images';
import { fitsSpec, hostPortsOf } from './container';

const web = { image: 'a', scale: { replica: 2 }, ports: ['80:80'], provider: { name: 'docker' } };
const [service] = normalizeStack(validateStack({ name: 'shop', services: { web } }).stack);

test.each([
  ['haproxy:alpine', false, true],
  ['haproxy:alpine', true, false],
  [HAPROXY_IMAGE, true, true],
])('a front on %s, in a replacement: %s, stays: %s', (Image, renewsImage, stays) => {
  const Labels = {
    'pctl-config': digestOf([hostPortsOf(service), 'shop_default', service.restart === 'no']).slice(0, 16),
  };
  const front = { Config: { Image, Labels }, NetworkSettings: { Networks: { shop_default: {} } } };
  expect(fitsSpec(front, { service, renewsImage })).toBe(stays);
});
