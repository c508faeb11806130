import { randomBytes, randomInt } from 'node:crypto';
import { isPctlError, limiter } from '@pctl/core/provider';
import type Dockerode from 'dockerode';
import { type Host, unless } from '../base/host';
import { STACK } from '../base/labels';
import { type Block, formatAddress, formatBlock, overlaps, parseBlock } from './cidr';

/*
 * The engine gives a container a chosen address only on a network whose subnet was given. So the engine picks a range,
 * which keeps to its pools and clear of its machine's routes, and pctl cuts subnets from that. The engine hands out the
 * lower half of each. The upper half is for the addresses that services keep, so nothing takes one of those in a reboot.
 */

/** The range that a network's subnet was cut from. */
const RANGE = 'pctl-range';
/** A Linux bridge has as many ports. */
const SUBNET_SIZE = 1024;
const SMALLEST_SUBNET = 64;
/** Where an engine with no `default-address-pools` picks. */
const STOCK_POOLS = ['172.16.0.0/12', '192.168.0.0/16'];
/** Another run may take a subnet between our look and our request. */
const ATTEMPTS = 8;

type Info = Pick<Dockerode.NetworkInspectInfo, 'Labels' | 'IPAM'>;
type Options = Dockerode.NetworkCreateOptions;

function subnetsOf({ IPAM }: Info): Block[] {
  return (IPAM?.Config ?? []).flatMap(({ Subnet }) => parseBlock(Subnet) ?? []);
}

/** The addresses that the engine leaves to pctl. Undefined on a network whose subnet pctl did not choose. */
export function reservedBlock(network: Info): Block | undefined {
  const [subnet] = network.Labels?.[RANGE] ? subnetsOf(network) : [];
  // The last one is for broadcasts.
  return subnet && { first: subnet.first + subnet.size / 2, size: subnet.size / 2 - 1 };
}

/** The subnets of a range that none of these networks touches. Pure. */
export function freeSubnets(range: Block, networks: Info[]): Block[] {
  const size = Math.min(SUBNET_SIZE, range.size);
  const taken = networks.flatMap(subnetsOf);
  const all = Array.from({ length: range.size / size }, (_, index) => ({ first: range.first + index * size, size }));
  return all.filter((subnet) => !taken.some((other) => overlaps(subnet, other)));
}

/** The engine tells its choice only by making a network. The clean-up removes one that a killed run leaves. */
async function askForRange({ docker, stack }: Host): Promise<Block | undefined> {
  const Name = `pctl-range.${stack}.${randomBytes(4).toString('hex')}`;
  const probe = await docker.createNetwork({ Name, Internal: true, Labels: { 'managed-by': 'pctl', [STACK]: stack } });
  try {
    return subnetsOf(await probe.inspect())[0];
  } finally {
    await unless(probe.remove());
  }
}

/** The ranges of earlier networks that still lie in the engine's pools, which may have changed since. Pure. */
export function reusableRanges(networks: Info[], configured?: { Base: string }[] | null): Block[] {
  const bases = configured?.length ? configured.map(({ Base }) => Base) : STOCK_POOLS;
  const pools = bases.flatMap((cidr) => parseBlock(cidr) ?? []);
  const ranges = [...new Set(networks.map(({ Labels }) => Labels?.[RANGE]))].flatMap((cidr) => parseBlock(cidr) ?? []);
  return ranges.filter((range) => pools.some((pool) => pool.size >= range.size && overlaps(pool, range)));
}

async function chooseSubnet(host: Host): Promise<{ range: Block; subnet: Block } | undefined> {
  const [networks, pools] = await Promise.all([
    host.docker.listNetworks(),
    host.once('address pools', async () => (await host.docker.info()).DefaultAddressPools),
  ]);
  const ours = reusableRanges(networks, pools);
  const range = ours.find((each) => freeSubnets(each, networks).length > 0) ?? (await askForRange(host));
  if (!range || range.size < SMALLEST_SUBNET) return undefined;
  // At random, so that runs at one time seldom want the same.
  const free = freeSubnets(range, ours.includes(range) ? networks : []);
  return { range, subnet: free[randomInt(free.length)] as Block };
}

async function withSubnet(host: Host, options: Options): Promise<Options> {
  const chosen = await chooseSubnet(host);
  if (!chosen) return options;
  const { range, subnet } = chosen;
  const pool = {
    Subnet: formatBlock(subnet),
    IPRange: formatBlock({ first: subnet.first, size: subnet.size / 2 }),
    Gateway: formatAddress(subnet.first + 1),
  };
  const Labels = { ...options.Labels, [RANGE]: formatBlock(range) };
  return { ...options, Labels, IPAM: { Driver: 'default', Config: [pool] } };
}

/** Makes a network, and returns its id. A plain bridge gets a subnet; other kinds are left to the engine and the user. */
export async function createWithSubnet(host: Host, options: Options): Promise<string> {
  const { IPAM, Driver = 'bridge', EnableIPv6 } = options;
  if (IPAM || Driver !== 'bridge' || EnableIPv6) return (await host.docker.createNetwork(options)).id;
  const inTurn = await host.once('subnets', async () => limiter(1));
  for (let attempt = 1; ; attempt++) {
    try {
      return await inTurn(async () => (await host.docker.createNetwork(await withSubnet(host, options))).id);
    } catch (error) {
      if (isPctlError(error) || attempt === ATTEMPTS) throw error;
    }
  }
}
