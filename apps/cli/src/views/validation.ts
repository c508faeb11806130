import type { Validation } from '@pctl/core';
import { formatPort } from '@pctl/core/internal';
import type { Style } from '../terminal/style';
import { counted } from '../terminal/text';
import { listing } from './listing';

export function validationView({ stack, services, warnings }: Validation, style: Style): string[] {
  const isSpread = new Set(services.map(({ target }) => target)).size > 1;
  const rows = services.map(({ name, image, build, ports, domains, dependsOn, target, provider }) => [
    name,
    build ? `built from ${build}` : (image ?? ''),
    ports.map((port) => formatPort(port, 'any')).join(', '),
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
