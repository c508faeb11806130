/** Where a worker sends what it must not serve itself. Only a configuration that has servers listens there. */
export const RELAY_PORT = 1;
/** A configuration that makes connections wait shows it by listening here. */
export const HOLD_PORT = 2;
/** FTP, SSH, SMTP, POP, IMAP, MySQL and NATS: the server speaks first, so there is no request to wait for. */
const SERVER_FIRST = [21, 22, 25, 110, 143, 587, 3306, 4222];

export interface FrontConfig {
  /** Each leads to the same port of a server. */
  ports: number[];
  /** The names of the ready containers. With none, connections wait for a configuration that has some, for 60 s. */
  servers: string[];
  /** Ends that wait if no such configuration comes: from `at`, in seconds since 1970, new connections go to these. */
  fallback?: { servers: string[]; at: number };
  /** A loopback port of this configuration's own, by which we see that it alone now takes connections. */
  marker: number;
  ipv6: boolean;
}

const PREAMBLE = `global
  maxconn 8000
  no strict-limits
  tune.bufsize 32768
  tune.http.maxhdr 256
resolvers docker
  nameserver engine 127.0.0.11:53
  hold valid 1s
  hold nx 2s
defaults
  mode tcp
  balance roundrobin
  retries 30
  option redispatch 1
  timeout connect 2s
  timeout client 24d
  timeout server 24d`;

/**
 * A connection that begins with an HTTP/1.1 request is served request by request, so that a client can keep it through
 * a switch: after a reload, the old worker relays the next request to the new one, and closes with the answer.
 * Anything else is passed on as it is. The variable spares other protocols the wait for more bytes.
 */
const SERVING = String.raw`  bind 127.0.0.1:${RELAY_PORT} accept-proxy
  option idle-close-on-response
  timeout http-keep-alive 5m
  tcp-request inspect-delay 250ms
  tcp-request content accept if { dst_port ${SERVER_FIRST.join(' ')} }
  tcp-request content set-var(txn.start) req.payload(0,0) if { req.len gt 0 }
  tcp-request content switch-mode http if { var(txn.start) -m reg '^[A-Z]+ /[!-~]* HTTP/1\.1\r\n' }
  use_backend relay-http if { stopping } { req.ver -m found }
  use_backend relay-tcp if { stopping }
  use_backend http if { req.ver -m found }
  default_backend tcp`;

function holding(until: number | undefined): string {
  const bind = `  bind 127.0.0.1:${HOLD_PORT}`;
  if (until === undefined) return `${bind}\n  default_backend relay-tcp`;
  return `${bind}\n  use_backend relay-tcp if { date -m int lt ${until} }\n  default_backend tcp`;
}

/** An idle connection to a container closes almost at once, so that an open one means a request in flight. */
const SERVER = 'resolvers docker resolve-prefer ipv4 pool-purge-delay 100ms';

function backends(mode: 'tcp' | 'http', servers: string[], initAddr: string): string[] {
  return [
    `backend ${mode}`,
    `  mode ${mode}`,
    ...servers.map((name) => `  server ${name} ${name} ${SERVER} init-addr ${initAddr}`),
    `backend relay-${mode}`,
    `  mode ${mode}`,
    '  retries 600',
    '  timeout connect 100ms',
    `  server next 127.0.0.1:${RELAY_PORT} send-proxy-v2`,
  ];
}

export function haproxyConfig({ ports, servers, fallback, marker, ipv6 }: FrontConfig): string {
  const isHolding = servers.length === 0;
  const reached = isHolding ? (fallback?.servers ?? []) : servers;
  // A fallback may be stopped, and the look-up of its name must not delay the start.
  const initAddr = isHolding ? 'none' : 'libc,none';
  const lines = [
    PREAMBLE,
    'frontend service',
    `  bind 127.0.0.1:${marker}`,
    ...ports.map((port) => (ipv6 ? `  bind :::${port} v4v6` : `  bind :${port}`)),
    isHolding ? holding(fallback?.at) : SERVING,
    ...backends('tcp', reached, initAddr),
    ...backends('http', servers, initAddr),
  ];
  return `${lines.join('\n')}\n`;
}
