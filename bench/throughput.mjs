// Requests through pctl's proxy, beside `caddy reverse-proxy` from the same image, before the same container.
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure, throwIfInterrupted } from '../scripts/lib/run.mjs';
import { CHANGED, median, Stack, timed } from './workbench.mjs';

const SECONDS = 5;
const CONNECTIONS = 16;
const PORTS = { pctl: { http: 18080, https: 18443 }, plain: { http: 28080, https: 28443 } };
/** wrk takes a handshake's name from the URL, so the domain must resolve here. */
const LOCAL = { domain: 'localhost', flags: [], docker: ['docker'] };
const OVER_SSH = {
  domain: 'remote',
  flags: ['--host', 'root@remote'],
  docker: ['docker', '--host', 'ssh://root@remote'],
};
const NGINX = 'events {} http { access_log off; keepalive_requests 1000000; server { listen 80; return 200 ok; } }';

async function requestsPerSecond(url, seconds) {
  throwIfInterrupted();
  const { output } = await timed(['wrk', '-t1', `-c${CONNECTIONS}`, `-d${seconds}s`, url]);
  if (/Non-2xx|Socket errors/.test(output)) throw new Failure(`Requests to ${url} failed:\n${output}`);
  return Number(/Requests\/sec:\s*([\d.]+)/.exec(output)[1]);
}

async function untilServing(url) {
  for (let tries = 1; ; tries++, await sleep(200)) {
    const failure = await timed(['curl', '--fail', '--insecure', '--noproxy', '*', url]).then(() => undefined, String);
    if (!failure) return;
    if (tries === 100) throw new Failure(failure);
  }
}

function sideBySide({ domain, flags, docker }, scheme) {
  const urlOf = (proxy) => `${scheme}://${domain}:${PORTS[proxy][scheme]}/`;
  return (runs) =>
    new Stack(flags).use(async (stack) => {
      const proxy = { httpPort: PORTS.pctl.http, httpsPort: PORTS.pctl.https, tls: 'internal' };
      const web = {
        image: 'nginx:alpine',
        command: ['nginx', '-c', '/bench/nginx.conf', '-g', 'daemon off;'],
        volumes: ['./nginx.conf:/bench/nginx.conf:ro'],
        expose: [80],
        'x-pctl': { domain: `${scheme}://${domain}`, provider: { name: 'docker', options: { proxy } } },
      };
      stack.write('nginx.conf', NGINX);
      stack.describe({ web });
      await stack.pctl('deploy', CHANGED);

      const port = PORTS.plain[scheme];
      const image = (await timed([...docker, 'inspect', '--format', '{{.Config.Image}}', 'pctl-proxy'])).output.trim();
      const from = ['--from', `${scheme}://${domain}:${port}`, ...(scheme === 'https' ? ['--internal-certs'] : [])];
      const plain = {
        image,
        command: ['caddy', 'reverse-proxy', ...from, '--to', 'web:80'],
        ports: [`${port}:${port}`],
        depends_on: ['web'],
      };
      stack.describe({ web, plain });
      await stack.pctl('deploy', CHANGED);

      const rates = { plain: [], pctl: [] };
      for (const name of Object.keys(rates)) {
        await untilServing(urlOf(name));
        await requestsPerSecond(urlOf(name), 1);
      }
      for (let run = 0; run < runs; run++)
        for (const [name, taken] of Object.entries(rates)) taken.push(await requestsPerSecond(urlOf(name), SECONDS));
      const [theirs, ours] = [median(rates.plain), median(rates.pctl)];
      return [Math.round(theirs), Math.round(ours), (ours / theirs).toFixed(2)];
    });
}

export const tables = [
  {
    title: 'Through the proxy',
    headings: [`Requests a second, on ${CONNECTIONS} connections`, '`caddy reverse-proxy`', 'pctl', 'Share'],
    cases: {
      'proxy-http': ['HTTP, local', sideBySide(LOCAL, 'http')],
      'proxy-https': ['HTTPS, local', sideBySide(LOCAL, 'https')],
      'proxy-ssh-http': ['HTTP, deployed over SSH', sideBySide(OVER_SSH, 'http'), 'remote'],
      'proxy-ssh-https': ['HTTPS, deployed over SSH', sideBySide(OVER_SSH, 'https'), 'remote'],
    },
  },
];
