import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatBlock, overlaps, parseAddress, parseBlock } from './cidr';
import { chooseAddress, keptBlock } from './kept-addresses';
import { freeSubnets, reusableRanges } from './subnets';

const SEED = { seed: 20_270_101 };
const network = (Subnet: string, Labels = {}) => ({ Labels, IPAM: { Config: [{ Subnet }] } });

test.each([
  ['172.18.0.0/16', [], 64],
  ['192.168.16.0/20', ['192.168.20.0/22', '192.168.25.0/24', 'fd00::/64'], 2],
  ['10.1.2.0/24', [], 1],
  ['172.18.0.0/16', ['172.16.0.0/12'], 0],
])('%s beside %j has room for %i networks', (range, taken, count) => {
  const networks = taken.map((subnet) => network(subnet));
  expect(freeSubnets(parseBlock(range), networks)).toHaveLength(count);
});

test('a free subnet lies in its range, and touches no network', () => {
  const taken = fc.array(fc.tuple(fc.nat(255), fc.integer({ min: 18, max: 28 })));
  const range = parseBlock('192.168.0.0/16');
  fc.assert(
    fc.property(taken, (others) => {
      const cidrs = others.map(([third, prefix]) => `192.168.${third}.0/${prefix}`);
      const networks = cidrs.map((cidr) => network(cidr));
      for (const subnet of freeSubnets(range, networks)) {
        expect(formatBlock(subnet)).toMatch(/^192\.168\.\d+\.0\/22$/);
        expect(cidrs.filter((cidr) => overlaps(subnet, parseBlock(cidr)))).toEqual([]);
      }
    }),
    SEED,
  );
});

test('a stack keeps addresses only in the upper half of a subnet that it was given by pctl', () => {
  const Labels = { 'pctl-stack': 'shop', 'pctl-range': '172.18.0.0/16' };
  const ours = network('172.18.4.0/22', Labels);
  expect(keptBlock('shop', ours)).toEqual({ first: parseAddress('172.18.6.0'), size: 511 });
  expect(keptBlock('blog', ours)).toBeUndefined();
  expect(keptBlock('shop', { ...ours, EnableIPv6: true })).toBeUndefined();
  expect(keptBlock('shop', network('172.19.0.0/16', { 'pctl-stack': 'shop' }))).toBeUndefined();
});

test('services get addresses of their own, until there is none', () => {
  const block = { first: parseAddress('10.0.0.8'), size: 7 };
  fc.assert(
    fc.property(fc.array(fc.string(), { minLength: 7, maxLength: 7 }), (names) => {
      const taken = new Set<string>();
      for (const name of names) taken.add(chooseAddress(name, block, taken));
      expect([...taken].map(parseAddress).sort()).toEqual(Array.from({ length: 7 }, (_, index) => block.first + index));
      expect(chooseAddress('late', block, taken)).toBeUndefined();
    }),
    SEED,
  );
});

test.each([
  [undefined, ['172.18.0.0/16']],
  [[{ Base: '10.8.0.0/14' }], ['10.9.0.0/16']],
  [[{ Base: '172.18.0.0/20' }], []],
])('with the pools %j, the ranges %j are used again', (pools, ranges) => {
  const networks = ['172.18.0.0', '10.9.0.0'].map((first) => network(`${first}/22`, { 'pctl-range': `${first}/16` }));
  expect(reusableRanges(networks, pools).map(formatBlock)).toEqual(ranges);
});
