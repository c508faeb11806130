import { PctlError, type PctlEvent, type ServiceInput, type StackInput } from '@pctl/core';
import { targetOf } from '../context';
import type { Values } from '../data/model';
import type { Candidate } from '../detect/detect';
import type { ServeOptions } from '../options';

const DEFAULT_PORT = 8080;

/**
 * The stack of an app that is one Dockerfile, its own or a generated one. Its variables are its environment.
 * Without a domain, the stack depends on the port that the app gets on the target.
 */
export function singleContainer(
  options: ServeOptions,
  name: string,
  { kind, dockerfile, port: detected }: Candidate,
  vars: Values,
  onEvent?: (event: PctlEvent) => void,
): StackInput | ((published: number) => StackInput) {
  const port = Number((kind === 'static' ? undefined : vars.PORT) || (detected ?? DEFAULT_PORT));
  if (!Number.isInteger(port) || port < 1 || port > 65_535)
    throw new PctlError('invalid', 'The variable PORT must be a port number');
  const origin = vars.PORT || detected ? '' : ', since the Dockerfile has no EXPOSE; -o var=PORT=N changes it';
  if (kind !== 'static')
    onEvent?.({ type: 'note', message: `The app must listen on $PORT, which is ${port}${origin}` });

  const domain = vars.PCTL_DOMAIN || options.domain?.replace(/^(https?:\/\/)?/, `$1${name}.`);
  const literal = (text: string): string => text.replaceAll('${', () => '$${');
  const isDocker = targetOf(options).provider === 'docker';
  const web: ServiceInput = {
    build: dockerfile === undefined ? {} : { dockerfileInline: literal(dockerfile) },
    env: { ...Object.fromEntries(Object.keys(vars).map((key) => [key, `\${env:${key}}`])), PORT: String(port) },
    scale: { replica: 1 },
    provider: { name: 'docker' },
    // The old release serves until the new one does.
    order: 'start-first',
    // As process 1, Node and Python ignore the signal to stop.
    ...(isDocker && dockerfile !== undefined && { container: { init: true } }),
  };
  const stack = (address: Partial<ServiceInput>): StackInput => ({ name, services: { web: { ...web, ...address } } });
  if (domain) return stack({ expose: [port], domain: { host: literal(domain), port } });
  return (published) => stack({ ports: [`${published}:${port}`] });
}
