import { CLAIMED } from './layout';

/** From https://www.cloudflare.com/ips/. */
const CLOUDFLARE = [
  '103.21.244.0/22',
  '103.22.200.0/22',
  '103.31.4.0/22',
  '104.16.0.0/13',
  '104.24.0.0/14',
  '108.162.192.0/18',
  '131.0.72.0/22',
  '141.101.64.0/18',
  '162.158.0.0/15',
  '172.64.0.0/13',
  '173.245.48.0/20',
  '188.114.96.0/20',
  '190.93.240.0/20',
  '197.234.240.0/22',
  '198.41.128.0/17',
  '2400:cb00::/32',
  '2405:8100::/32',
  '2405:b500::/32',
  '2606:4700::/32',
  '2803:f800::/32',
  '2a06:98c0::/29',
  '2c0f:f248::/32',
];

/** How many trusted proxies may stand in a row, each as its place from the end of X-Forwarded-For. */
const HOPS = [-1, -2, -3];

/** HAProxy's rules that follow X-Forwarded-For back from the peer, up to the first address that is not trusted. */
export function trustRules(trustedProxies: string[]): string[] {
  const ranges = trustedProxies.flatMap((range) => (range === 'cloudflare' ? CLOUDFLARE : range));
  const scheme = `req.hdr(${CLAIMED.scheme},-1),lower`;
  const addressAt = (hop: number): string => `req.hdr_ip(${CLAIMED.address},${hop})`;
  const steps = HOPS.map((hop, index) => {
    // What is no address ends the walk: all before it may be forged.
    const passed = HOPS.slice(0, index + 1).map((each) => `{ ${addressAt(each)} -m found }`);
    return `http-request set-var(txn.visitor) ${addressAt(hop)} if trusted ${passed.join(' ')}`;
  });
  return [
    ...ranges.map((range) => `acl trusted var(txn.visitor) -m ip ${range}`),
    `http-request set-header X-Forwarded-Proto %[${scheme}] if trusted { ${scheme} -m str http https }`,
    ...steps,
    'http-request set-header X-Forwarded-For %[var(txn.visitor)]',
  ];
}
