import { owedPorts } from '@pctl/core/provider';
import type { Pod } from '../api/kinds';
import { detailsOf } from '../manifests/image';
import { type ApplyContext, type ClusterRevision, NOTES, REVISION } from '../manifests/meta';
import { watchedPorts } from '../manifests/network';
import { awaitsPort, checkOf, type Gate, SILENT_SECONDS } from '../manifests/probes';
import type { Workload } from '../manifests/workload';
import { stateOf } from '../pods/status';

/** For an image that may have no port at all. */
const UNKNOWN_PORT_SECONDS = 120;

/** `postgres -c …` and `mysqld --…` still start the server that their image is named after. */
function runsItsServer({ service, image }: ClusterRevision): boolean {
  const [program = '-'] = service.command ?? [];
  const name = /([^/:@]+)(:[^/]*)?(@.*)?$/.exec(image.ref)?.[1] ?? image.ref;
  return !service.entrypoint && (program.startsWith('-') || program.startsWith(name));
}

/** For how long a service on a new volume may listen on no port. Databases' images declare a `VOLUME`. */
function setUpSeconds(revision: ClusterRevision, timeoutMs: number): number | undefined {
  const { volumes = [], built } = detailsOf(revision.image);
  const hasPort = watchedPorts(revision).length > 0 || built?.exposed.some(({ protocol }) => protocol === 'tcp');
  // The cluster shows no image's `EXPOSE`, so that of an image which pctl did not build is unknown.
  if (!hasPort && (built || volumes.length === 0)) return undefined;
  const timeout = Math.ceil(timeoutMs / 1000);
  const isServer = volumes.length > 0 && runsItsServer(revision);
  if (isServer && hasPort) return timeout;
  return Math.min(isServer ? UNKNOWN_PORT_SECONDS : SILENT_SECONDS, Math.ceil(timeout / 2));
}

/** What a revision's new pods wait for before they take traffic, beyond the usual. Pure. */
export function gateOf(
  revision: ClusterRevision,
  served: number[],
  { settingUp, timeoutMs }: Pick<ApplyContext, 'settingUp' | 'timeoutMs'>,
  expectsPort = false,
): Gate | undefined {
  if (revision.service.job || !detailsOf(revision.image).shell) return undefined;
  const ports = owedPorts(watchedPorts(revision), served, []);
  const check = checkOf(revision);
  const setUp = settingUp ? setUpSeconds(revision, timeoutMs) : undefined;
  // With no check and no declared port, a pod would get requests from the moment that it starts.
  const undeclared =
    expectsPort && !check && !awaitsPort(revision) ? Math.min(SILENT_SECONDS, Math.ceil(timeoutMs / 2000)) : undefined;
  const seconds = setUp ? Math.max(setUp, check?.intervalSeconds ?? 0) : undeclared;
  if (ports.length === 0) return seconds ? { seconds } : undefined;
  return { ports, needed: ports.some((port) => served.includes(port)) ? ports.length : 1, seconds };
}

/** The pods that a revision already has keep their gate, or lack of one: another would replace them. */
export function startedWith(revision: ClusterRevision, live: Workload[], pods: Pod[]): { gate?: Gate } | undefined {
  const running = pods.filter((pod) => !pod.metadata.deletionTimestamp && stateOf(pod) === 'running');
  const same = [...live.map(({ spec }) => spec?.template), ...running].find(
    (each) => each?.metadata?.labels?.[REVISION] === revision.id,
  );
  const note = same?.metadata?.annotations?.[NOTES.gate];
  return same && { gate: note ? JSON.parse(note) : undefined };
}
