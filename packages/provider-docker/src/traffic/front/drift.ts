import type { Diagnostic } from '@pctl/core/provider';
import { FIRST_EPHEMERAL_PORT } from '@pctl/core/provider';
import type { ContainerInfo, Host } from '../../base/host';
import { reasons } from '../../base/reasons';
import { type Container, stateOf } from '../../containers/container';
import { openPorts, socketsOf } from '../../containers/sockets';
import { isServing } from './container';
import { readFront } from './front';

/** What keeps a front from leading to a service's running containers. `unreachable`: on every port. */
export async function frontDrift(
  host: Host,
  front: ContainerInfo | undefined,
  containers: Container[],
): Promise<{ drift: Diagnostic[]; unreachable?: boolean }> {
  if (!front || !isServing(front)) return { drift: [reasons.frontDown()], unreachable: true };
  const named = containers.find((container) => stateOf(container) === 'running' && container.expect?.nameInFront);
  const [state, sockets] = await Promise.all([readFront(host, front), named && socketsOf(host, named.info)]);
  if (state.isHolding) return { drift: [reasons.frontHeld()], unreachable: true };
  const lacking = openPorts(sockets ?? []).filter((port) => port < FIRST_EPHEMERAL_PORT && !state.ports.includes(port));
  return { drift: lacking.map((port) => reasons.frontLacksPort({ port })) };
}
