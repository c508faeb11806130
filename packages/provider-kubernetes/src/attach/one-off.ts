import { randomBytes } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { type ApplyContext, allEnded, type ExecRequest, quote } from '@pctl/core/provider';
import type { Manifest } from '../api/kinds';
import type { Options } from '../base/options';
import { sync } from '../cluster/objects';
import type { Scope } from '../cluster/scope';
import { rbacObjects } from '../manifests/access';
import type { ClusterRevision } from '../manifests/meta';
import { oneOffOf } from '../manifests/one-off';
import { execIn, relay } from '../pods/exec';
import { awaitPod, withPod } from '../pods/helper-pod';
import { mainStatus } from '../pods/verdict';
import { surroundingsOf } from '../rollout/surroundings';
import { amongNeighbours } from '../stack/derive';
import { withLeash } from './leash';
import { openLog } from './logs';

type Pod = Manifest<'Pod'>;

const ending = (pod: Pod) => mainStatus(pod)?.state?.terminated;

/** The pod waits on its input, so it ends when this connection does, even if pctl is killed. */
async function runInside(scope: Scope, pod: Pod, request: ExecRequest): Promise<number> {
  const done = new AbortController();
  const held = relay(scope, pod, { stdin: new PassThrough(), signal: done.signal }).catch(() => undefined);
  try {
    return await execIn(scope, pod, request);
  } finally {
    done.abort();
    await held;
  }
}

/** Nothing can attach to a container before it starts, so what it prints from its start on comes from its log. */
async function passOn(scope: Scope, pod: Pod, request: ExecRequest): Promise<void> {
  const { stdin, stdout, terminal, signal } = request;
  const printLog = async (follow: boolean): Promise<void> =>
    pipeline(await openLog(scope, pod, signal, { follow: `${follow}` }), stdout, { end: false });
  if (terminal && !ending(pod)) {
    await printLog(false);
    await relay(scope, pod, { ...request, command: [] });
    return;
  }
  const done = new AbortController();
  // A command that has ended without reading its input can no longer be attached to.
  const feeding = stdin && !ending(pod) && relay(scope, pod, { stdin, signal: done.signal }).catch(() => undefined);
  try {
    await printLog(true);
  } finally {
    done.abort();
    await feeding;
  }
}

export async function runOneOff(
  scope: Scope,
  given: ClusterRevision,
  request: ExecRequest,
  context: ApplyContext<Options>,
): Promise<number> {
  const revision = amongNeighbours(given, context.services);
  const { service } = revision;
  const surroundings = await surroundingsOf(scope, revision, context);
  await allEnded(rbacObjects(service, scope.api.namespace).map((object) => sync(scope, object)));
  const { pod, belongings, command } = oneOffOf({ ...revision, id: randomBytes(4).toString('hex') }, surroundings, {
    command: request.command,
    stdin: Boolean(request.stdin),
    tty: Boolean(request.terminal),
  });
  const errand = { ...context, id: service.id };
  const use = async (made: Pod): Promise<number> => {
    const started = await awaitPod(scope, made, errand, (each) => mainStatus(each)?.state?.running ?? ending(each));
    const { reason, message } = ending(started) ?? {};
    if (reason === 'StartError') throw scope.error(`"${service.id}" cannot start: ${quote(message)}`);
    if (command) return runInside(scope, started, { ...request, command });
    await passOn(scope, started, request);
    return ending(await awaitPod(scope, made, errand, ending))?.exitCode ?? 1;
  };
  return withLeash(scope, pod, (owner) => {
    const owned = <Item extends Manifest>(object: Item): Item => ({
      ...object,
      metadata: { ...object.metadata, ownerReferences: [owner] },
    });
    return withPod(scope, owned(pod), belongings.map(owned), use);
  });
}
