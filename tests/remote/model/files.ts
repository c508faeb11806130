import { HTTPD } from '../../support/services';
import { DB, JOB, needsOf, type Service, type Stack, UPLOAD } from './stack';

/** Scripts for httpd. `text` reads its files for each request, so that a mount which has gone shows. */
const SCRIPTS = {
  text: 'echo $TEXT $(cat /built /config/text /uploads/text 2>/dev/null)',
  count: 'echo $(($(cat /data/counter || echo 0) + 1)) > /data/next; mv /data/next /data/counter',
  migrate: 'echo "$QUERY_STRING" >> /data/migrations',
};
const INSTALL = Object.entries(SCRIPTS).map(
  ([name, script]) =>
    `printf '#!/bin/sh\\n%s\\n' 'answer=$(${script})' 'printf "\\r\\n%s\\n" "$answer"' > /www/cgi-bin/${name}`,
);
const SERVE = ['mkdir -p /www/cgi-bin', ...INSTALL, 'chmod +x /www/cgi-bin/*', HTTPD].join('; ');

function scriptOf(name: string, { version, fault }: Service): string {
  if (fault === 'exits') return 'exit 3';
  if (name === JOB) return `wget -qO- 'http://${DB}/cgi-bin/migrate?${version}'`;
  return SERVE;
}

function healthOf({ fault }: Service): object {
  if (fault === 'unhealthy') return { test: 'false', interval: '500ms', retries: 1 };
  return { test: 'wget -qO- http://127.0.0.1/cgi-bin/text', interval: '1h' };
}

/** No service has `restart`, as in most files. */
function composeService(stack: Stack, name: string): object {
  const service = stack[name];
  const { version, replicas, port, domain, startsFirst, built, config, uploads } = service;
  const needs = needsOf(stack, name).map((need) => [
    need,
    { condition: need === JOB ? 'service_completed_successfully' : 'service_healthy' },
  ]);
  const common = {
    ...(built ? { build: `./${name}/image` } : { image: 'busybox' }),
    command: ['sh', '-c', scriptOf(name, service).replaceAll('$', () => '$$')],
    depends_on: Object.fromEntries(needs),
  };
  if (name === JOB) return { ...common, environment: { TEXT: version }, 'x-pctl': { job: true } };
  return {
    ...common,
    environment: { TEXT: `${name} ${version}` },
    healthcheck: healthOf(service),
    expose: [80],
    ports: port ? [`${port}:80`] : [],
    volumes: [
      ...(name === DB ? ['data:/data'] : []),
      ...(config ? [`./${name}/config:/config:ro`] : []),
      ...(uploads ? ['./uploads:/uploads'] : []),
    ],
    deploy: { replicas, ...(startsFirst && { update_config: { order: 'start-first' } }) },
    'x-pctl': domain ? { domain: `http://${domain}` } : {},
  };
}

/** The project's files, by path. `project` keeps its images apart from those of other runs. */
export function filesOf(stack: Stack, project: string): Record<string, unknown> {
  const services = Object.keys(stack).map((name) => [name, composeService(stack, name)]);
  const files: Record<string, unknown> = {
    'compose.yaml': { services: Object.fromEntries(services), volumes: { data: {} } },
    'uploads/text': `${UPLOAD}\n`,
  };
  for (const [name, { built, config }] of Object.entries(stack)) {
    if (config) files[`${name}/config/text`] = `${config}\n`;
    if (!built) continue;
    files[`${name}/image/Dockerfile`] = `FROM busybox\nLABEL project=${project}\nCOPY built /built\n`;
    files[`${name}/image/built`] = `${built}\n`;
  }
  return files;
}
