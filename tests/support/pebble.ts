import { selfSigned } from './certificates';
import type { OwnServer } from './own-server';
import { eventually } from './shell';
import { ask } from './traffic';

const RUN = `
printf %s "$CONFIG" > /tmp/config.json; printf %s "$CERT" > /tmp/cert.pem; printf %s "$KEY" > /tmp/key.pem
pebble-challtestsrv -defaultIPv4 '' -defaultIPv6 '' -http01 '' -https01 '' -tlsalpn01 '' &
exec pebble -config /tmp/config.json -dnsserver 127.0.0.1:8053`;

/** Starts a real ACME authority on the server, with a name server of its own that knows no name yet. */
export async function startPebble({ engine, address }: OwnServer) {
  const { cert, key } = selfSigned(address);
  const pebble = {
    listenAddress: ':14000',
    managementListenAddress: ':15000',
    certificate: '/tmp/cert.pem',
    privateKey: '/tmp/key.pem',
    httpPort: 80,
    tlsPort: 443,
  };
  // Left alone, it sleeps and fails at random, to try its clients.
  const env = {
    CONFIG: JSON.stringify({ pebble }),
    CERT: cert,
    KEY: key,
    PEBBLE_VA_NOSLEEP: 1,
    PEBBLE_WFE_NONCEREJECT: 0,
  };
  const flags = Object.entries(env).flatMap(([name, value]) => ['--env', `${name}=${value}`]);
  await engine.docker('run', '--detach', '--name', 'pebble', '--network', 'host', ...flags, 'pebble', 'sh', '-c', RUN);
  return {
    /** For the option `proxy.acme`. */
    acme: { directory: `https://${address}:14000/dir`, root: cert },
    /** The root of the certificates that it issues. */
    ca: (await eventually(() => ask({ host: address, port: 15000, path: '/roots/0', ca: cert }))).body,
    async point(name: string, to: string) {
      const body = JSON.stringify({ host: `${name}.`, addresses: [to] });
      await eventually(async () => (await fetch(`http://${address}:8055/add-a`, { method: 'POST', body })).ok);
    },
  };
}
