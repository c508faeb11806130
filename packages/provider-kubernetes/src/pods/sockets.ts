import { randomUUID } from 'node:crypto';
import { isPctlError } from '@pctl/core/provider';
import type { Manifest } from '../api/kinds';
import type { Scope } from '../cluster/scope';
import { knockSpec } from '../manifests/helpers';
import type { ClusterService } from '../manifests/meta';
import { SOCKETS } from '../manifests/port-scripts';
import { askPod } from './exec';
import { outputOf } from './helper-pod';
import { mainStatus } from './verdict';

type Pod = Manifest<'Pod'>;

/** A pod's TCP ports that listen. */
export interface Sockets {
  open: number[];
  /** Those that only the pod itself can reach. */
  loopback: number[];
}

/** As the kernel prints 127.x.x.x, also within IPv6, and ::1. */
const LOOPBACK = /^((0{16}FFFF0000)?[\dA-F]{6}7F|0{24}01000000)$/;

/** Reads the output of the script `SOCKETS`. */
export function readSockets(text: string): Sockets {
  const [open, loopback] = [new Set<number>(), new Set<number>()];
  for (const [, address = '', port = ''] of text.matchAll(/^([\dA-F]+):([\dA-F]{4})$/gm))
    (LOOPBACK.test(address) ? loopback : open).add(Number.parseInt(port, 16));
  return { open: [...open], loopback: [...loopback].filter((port) => !open.has(port)) };
}

/** Undefined in an image with no shell, and for a user who may run no commands in pods. */
export async function socketsIn(scope: Scope, pod: Pod): Promise<Sockets | undefined> {
  const text = await askPod(scope, pod, [SOCKETS]);
  return text === undefined ? undefined : readSockets(text);
}

/** Has a pod of ours try the ports. Undefined if something, such as a network policy, is in its way. */
async function knock(scope: Scope, service: ClusterService, pod: Pod, ports: number[], signal: AbortSignal) {
  const question = { about: 'a look at its ports', signal };
  const request = { address: pod.status?.podIP ?? '', ports, attempt: randomUUID() };
  const found = await outputOf(scope, service, question, (resources) => knockSpec(service, request, resources)).catch(
    (error: unknown) => {
      if (!isPctlError(error) || error.code !== 'failed') throw error;
    },
  );
  const lines = found?.text.split('\n') ?? [];
  const open = ports.filter((port) => lines.includes(`open ${port}`));
  return ports.every((port) => open.includes(port) || lines.includes(`refused ${port}`)) ? open : undefined;
}

/** Looks from inside where it can, and otherwise, once the pod is ready, at `ports` from outside. */
export async function socketsOf(
  scope: Scope,
  service: ClusterService,
  pod: Pod,
  { ports, signal }: { ports: number[]; signal: AbortSignal },
): Promise<Sockets | undefined> {
  const inside = await socketsIn(scope, pod);
  if (inside || !mainStatus(pod)?.ready) return inside;
  // The kubelet has reached this one.
  const probed = ports.filter((port) => port === pod.spec?.containers[0]?.startupProbe?.tcpSocket?.port);
  const open = probed.length === ports.length ? probed : await knock(scope, service, pod, ports, signal);
  return open && probed.every((port) => open.includes(port)) ? { open, loopback: [] } : undefined;
}
