import { createInterface } from 'node:readline';
import { allEnded, type LogsRequest } from '@pctl/core';
import { ignoring } from '../api/connection';
import type { Manifest } from '../api/kinds';
import { serviceLabels, serviceOf } from '../manifests/meta';
import { mainStatus } from '../rollout/verdict';
import { poll, type Scope } from '../target/scope';

type Pod = Manifest<'Pod'>;

/** A node keeps a container's two streams as one. */
export function openLog({ api }: Scope, pod: Pod, signal: AbortSignal, query: Record<string, string | undefined>) {
  const path = `${api.pathOf('Pod', pod.metadata.name)}/log`;
  return api.connection.stream({ path, query: { container: pod.spec?.containers[0]?.name, ...query }, signal });
}

/** When following, it goes on to each container that starts later, and takes up again a stream that a proxy has cut. */
export async function streamLogs(scope: Scope, request: LogsRequest): Promise<void> {
  const { follow, tail, onLine } = request;
  const failure = new AbortController();
  const signal = AbortSignal.any([request.signal, failure.signal]);
  const names = new Map(
    request.services.map((name) => [serviceLabels(scope.serviceNamed(name))['pctl-service'], name]),
  );
  const open = new Map<string, Promise<void>>();
  /** By container, the time of the last line. Such times are of one length, and so sort as text. */
  const reached = new Map<string, string>();

  async function pass(service: string, pod: Pod, id: string, lines: number | undefined): Promise<void> {
    const since = reached.get(id);
    reached.set(id, since ?? (lines === 0 ? new Date().toISOString() : ''));
    const query = {
      follow: `${follow}`,
      timestamps: 'true',
      tailLines: lines?.toString(),
      sinceTime: since || undefined,
    };
    // The pod may be gone by now, or its container.
    const input = await openLog(scope, pod, signal, query).catch(ignoring(400, 404));
    if (!input) return;
    for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      const [, time = reached.get(id) ?? '', text = line] = /^(\d{4}-\S+T[\d:]+\.\d{9}\S+) (.*)/s.exec(line) ?? [];
      if (since && time <= since) continue;
      reached.set(id, time);
      await onLine({ service, instance: pod.metadata.name, stream: 'stdout', text });
    }
  }

  let lines = tail;
  await poll(follow ? Number.POSITIVE_INFINITY : 0, signal, async () => {
    for (const pod of await scope.api.list('Pod', { labels: scope.labels })) {
      const service = names.get(serviceOf(pod));
      const { containerID: id, state } = mainStatus(pod) ?? {};
      if (!service || !id || open.has(id) || (reached.has(id) && !state?.running)) continue;
      const stream = pass(service, pod, id, lines).catch((error: NodeJS.ErrnoException) => {
        if (!follow || error.code !== 'ECONNRESET') failure.abort(error);
      });
      open.set(
        id,
        stream.finally(() => open.delete(id)),
      );
    }
    lines = undefined;
    return false;
  });
  await allEnded(open.values());
  signal.throwIfAborted();
}
