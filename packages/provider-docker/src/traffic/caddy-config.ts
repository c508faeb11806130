import { groupBy, sha256 } from '@pctl/core/provider';

export const PROXY_FOLDER = '/config/pctl';

/** One row of the table that the stacks of a host share. */
export interface RouteEntry {
  stack: string;
  host: string;
  path: string;
  tls: boolean;
  internal?: boolean;
  email?: string;
}

/**
 * A route's upstream is named in two files, `.name` and `.port`, which Caddy reads for each request. A swap replaces
 * them by renaming, and so needs no reload, which would reset connections.
 */
export function upstreamFile({ stack, host, path }: Pick<RouteEntry, 'stack' | 'host' | 'path'>): string {
  return `${PROXY_FOLDER}/upstreams/${sha256(`${stack} ${host} ${path}`).slice(0, 24)}`;
}

function matcherOf({ host, path }: RouteEntry): object[] {
  return [{ host: [host], ...(path !== '/' && { path: [path, `${path}/*`] }) }];
}

function forward(entry: RouteEntry): object {
  const file = upstreamFile(entry);
  const proxy = {
    handler: 'reverse_proxy',
    dynamic_upstreams: {
      source: 'a',
      name: `{file.${file}.name}`,
      port: `{file.${file}.port}`,
      refresh: '1s',
      versions: { ipv4: true, ipv6: false },
    },
    // A request that found no container waits for one, which bridges the gap of a service that stops first.
    load_balancing: { selection_policy: { policy: 'random' }, try_duration: '60s', try_interval: '100ms' },
    // With no idle connections, an open one means a request in flight, and none is reused as its container stops.
    transport: { protocol: 'http', dial_timeout: '2s', keep_alive: { enabled: false } },
    // A reload would otherwise close every WebSocket of every stack.
    stream_close_delay: '720h',
  };
  return { match: matcherOf(entry), handle: [proxy], terminal: true };
}

function redirect(entry: RouteEntry, httpsPort: number): object {
  const location = `https://{http.request.host}${httpsPort === 443 ? '' : `:${httpsPort}`}{http.request.uri}`;
  return {
    match: matcherOf(entry),
    handle: [{ handler: 'static_response', status_code: 308, headers: { Location: [location] } }],
    terminal: true,
  };
}

function policiesOf(secure: RouteEntry[]): object[] {
  const chosen = [...new Map(secure.map((entry) => [entry.host, entry])).values()].filter(
    ({ internal, email }) => internal || email,
  );
  return [...groupBy(chosen, ({ internal, email }) => (internal ? '' : email))].map(([email, entries]) => ({
    subjects: entries.map(({ host }) => host),
    issuers: [email ? { module: 'acme', email } : { module: 'internal' }],
  }));
}

/** Caddy's whole configuration. Pure. Host names and paths were checked by the schema, and hold no placeholder. */
export function caddyConfig(table: RouteEntry[], httpsPort: number): object {
  const entries = [...table].sort((a, b) => b.path.length - a.path.length || a.host.localeCompare(b.host));
  const secure = entries.filter(({ tls }) => tls);
  const notFound = { handle: [{ handler: 'static_response', status_code: 404 }] };
  const plain = entries.map((entry) => (entry.tls ? redirect(entry, httpsPort) : forward(entry)));
  return {
    // A socket within the container: no app and no other machine can reach it.
    admin: { listen: 'unix//tmp/caddy-admin.sock', config: { persist: false } },
    storage: { module: 'file_system', root: '/data/caddy' },
    apps: {
      http: {
        servers: {
          http: { listen: [':80'], routes: [...plain, notFound] },
          https: {
            listen: [':443'],
            protocols: ['h1', 'h2'],
            automatic_https: { disable_redirects: true },
            routes: [...secure.map(forward), notFound],
          },
        },
      },
      tls: { automation: { policies: policiesOf(secure) } },
      pki: { certificate_authorities: { local: { install_trust: false } } },
    },
  };
}
