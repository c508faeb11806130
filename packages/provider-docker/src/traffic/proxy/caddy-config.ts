import { sha256 } from '@pctl/core/provider';
import {
  CERTIFICATES_FOLDER,
  CLAIMED,
  DATA_VOLUME,
  ISSUER_SOCKET,
  PROXY_NAME,
  ROOTS_FOLDER,
  ROUTER_SOCKETS,
} from './layout';
import { isPrivateName, issuedNames, type RouteEntry, rowsByName } from './table';

const STORAGE = `${DATA_VOLUME.path}/caddy`;
const LETS_ENCRYPT = 'https://acme-v02.api.letsencrypt.org/directory';
/** Within the gateway's container, since it hands out keys. */
const CERTIFICATE_LOOKUP = '127.0.0.1:2020';

const COMMON = {
  admin: { disabled: true, config: { persist: false } },
  storage: { module: 'file_system', root: STORAGE },
};

/** A Go template. It gives the file of the name in a handshake, or if there is none, that of the wildcard above it. */
const LOOKUP_TEMPLATE = [
  '{{$name := .Req.URL.Query.Get "server_name" | lower | base}}',
  `{{if not (fileExists (print "${CERTIFICATES_FOLDER}/" $name))}}`,
  '{{$name = print "_." (splitn "." 2 $name)._1}}',
  '{{end}}',
  `{{include (print "${CERTIFICATES_FOLDER}/" $name)}}`,
].join('');

const SET_CLAIMS_ASIDE = {
  request: {
    set: {
      [CLAIMED.address]: ['{http.request.header.X-Forwarded-For}'],
      [CLAIMED.scheme]: ['{http.request.header.X-Forwarded-Proto}'],
    },
  },
};

function toRouter(version: keyof typeof ROUTER_SOCKETS, headers?: object): object {
  return {
    handler: 'reverse_proxy',
    upstreams: [{ dial: `unix/${ROUTER_SOCKETS[version]}` }],
    transport: {
      protocol: 'http',
      versions: [version === 'h2' ? 'h2c' : '1.1'],
      compression: false,
      keep_alive: { idle_timeout: '10s', max_idle_conns_per_host: 256 },
    },
    // Bridges a restart of the router.
    load_balancing: { try_duration: '10s', try_interval: '100ms' },
    headers,
  };
}

/** The gateway's whole configuration. It knows no domain, so that it never needs a reload, which would reset connections. */
export function gatewayConfig(): object {
  const automatic_https = { disable: true };
  const hasClaims = ['X-Forwarded-For', 'X-Forwarded-Proto'].map((name) => ({ header: { [name]: [] } }));
  const routes = [
    // gRPC needs HTTP/2 all the way.
    { match: [{ protocol: 'grpc' }], handle: [toRouter('h2', SET_CLAIMS_ASIDE)] },
    { match: hasClaims, handle: [toRouter('h1', SET_CLAIMS_ASIDE)] },
    { handle: [toRouter('h1')] },
  ];
  const noRouter = {
    handler: 'static_response',
    status_code: '{http.error.status_code}',
    headers: { 'Proxy-Status': [`${PROXY_NAME}; error=proxy_internal_error`] },
  };
  const site = { automatic_https, routes, errors: { routes: [{ handle: [noRouter] }] } };
  const lookup = [
    { handler: 'templates', file_root: '/' },
    { handler: 'static_response', headers: { 'Content-Type': ['text/plain'] }, body: LOOKUP_TEMPLATE },
  ];
  return {
    ...COMMON,
    apps: {
      http: {
        servers: {
          http: { ...site, listen: [':80'], protocols: ['h1', 'h2c'] },
          https: { ...site, listen: [':443'], protocols: ['h1', 'h2'], tls_connection_policies: [{}] },
          certificates: { automatic_https, listen: [CERTIFICATE_LOOKUP], routes: [{ handle: lookup }] },
        },
      },
      // The lookup gives a certificate or an error. On "204 No Content", Caddy would ask an authority, for any name.
      tls: { automation: { policies: [{ get_certificate: [{ via: 'http', url: `http://${CERTIFICATE_LOOKUP}/` }] }] } },
    },
  };
}

const isInternal = (name: string, { internal, acme }: RouteEntry): boolean =>
  internal || (!acme && isPrivateName(name));
const rootFile = (root: string): string => `${ROOTS_FOLDER}/${sha256(root).slice(0, 16)}.pem`;

function issuerOf(name: string, row: RouteEntry): object {
  const { email, acme } = row;
  if (isInternal(name, row)) return { module: 'internal' };
  if (!acme) return { module: 'acme', email };
  return {
    module: 'acme',
    email,
    ca: acme.directory,
    trusted_roots_pem_files: acme.root && [rootFile(acme.root)],
    // The gateway answers this challenge from the shared storage, where it looks only under Let's Encrypt.
    challenges: { 'tls-alpn': { disabled: true } },
  };
}

/** The issuer's whole configuration. Undefined if no name needs it. */
export function issuerConfig(table: RouteEntry[]): object | undefined {
  const issued = issuedNames(table);
  if (issued.length === 0) return undefined;
  const policies = issued.map(([name, row]) => ({
    subjects: [name],
    issuers: [issuerOf(name, row)],
    // A renewal writes the key and the certificate one after the other, and the gateway may read them in between.
    reuse_private_keys: true,
  }));
  // Caddy answers a challenge before any route.
  const challenges = {
    listen: [`unix/${ISSUER_SOCKET}|0666`],
    automatic_https: { disable: true },
    routes: [{ handle: [{ handler: 'static_response', status_code: 404 }] }],
  };
  return {
    ...COMMON,
    apps: {
      http: { servers: { challenges } },
      tls: { certificates: { automate: issued.map(([name]) => name) }, automation: { policies } },
      pki: { certificate_authorities: { local: { install_trust: false } } },
    },
  };
}

/** Where Caddy's storage has a name's certificate and key, less the extension. See `KeyBuilder` in CertMagic. */
function storedAt(name: string, row: RouteEntry): string {
  const [, authority = '', path = ''] =
    /^https:\/\/([^/]+)\/*(.*?)\/*$/.exec(row.acme?.directory ?? LETS_ENCRYPT) ?? [];
  const acmeFolder = (path ? `${authority}-${path}` : authority).toLowerCase().replace(/[/:]/g, '-');
  const file = name.replace('*', 'wildcard_');
  return `${STORAGE}/certificates/${isInternal(name, row) ? 'local' : acmeFolder}/${file}/${file}`;
}

function certificateText(name: string, row: RouteEntry): string {
  if (row.certificate) return row.certificate.cert + row.certificate.key;
  return row.tls ? ['crt', 'key'].map((kind) => `{{readFile "${storedAt(name, row)}.${kind}"}}`).join('\n') : '';
}

/**
 * By path, what the gateway gives for each name, and the roots that the issuer trusts. A name with no HTTPS has an
 * empty file, so that it never gets another stack's wildcard.
 */
export function certificateFiles(table: RouteEntry[]): [string, string][] {
  const roots = new Set(table.flatMap(({ acme }) => acme?.root ?? []));
  return [
    ...[...rowsByName(table)].map(([name, row]): [string, string] => [
      `${CERTIFICATES_FOLDER}/${name.replace('*', '_')}`,
      certificateText(name, row),
    ]),
    ...[...roots].map((root): [string, string] => [rootFile(root), root]),
  ];
}
