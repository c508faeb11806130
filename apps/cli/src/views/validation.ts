import type { Port, Validation } from '@pctl/core';
import type { Style } from '../terminal/style';
import { counted } from '../terminal/text';
import { listing } from './listing';

function portText({ address, host, hostEnd, container, protocol }: Port): string {
  const where = address ? `${address.includes(':') ? `[${address}]` : address}:` : '';
  const outer = `${host ?? 'any'}${hostEnd ? `-${hostEnd}` : ''}`;
  return `${where}${outer}:${container}${protocol === 'tcp' ? '' : `/${protocol}`}`;
}

export function validationView({ stack, services, warnings }: Validation, style: Style): string[] {
  const isSpread = new Set(services.map(({ target }) => target)).size > 1;
  const rows = services.map(({ name, image, build, ports, domains, dependsOn, target, provider }) => [
    name,
    build ? `built from ${build}` : (image ?? ''),
    ports.map(portText).join(', '),
    domains.join(', '),
    dependsOn.join(', '),
    isSpread ? (target ?? `${provider} (plugin)`) : '',
  ]);
  const totals = [counted(services.length, 'service')];
  if (warnings.length > 0) totals.push(counted(warnings.length, 'warning'));
  return [
    ...listing(['SERVICE', 'IMAGE', 'PORTS', 'DOMAINS', 'NEEDS', 'TARGET'], rows, style),
    '',
    style.paint('green', `Stack "${stack}" is valid: ${totals.join(', ')}`),
  ];
}
