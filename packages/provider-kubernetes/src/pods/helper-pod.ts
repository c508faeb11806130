import { randomBytes } from 'node:crypto';
import type { V1PodSpec, V1ResourceRequirements } from '@kubernetes/client-node';
import { allEnded, canonical, formatDuration, type Work } from '@pctl/core/provider';
import { ignoring } from '../api/connection';
import type { Manifest } from '../api/kinds';
import { create } from '../cluster/namespace';
import { poll, type Scope } from '../cluster/scope';
import { resourcesOf } from '../manifests/container';
import { frugalResources, helperLabels, helperPod } from '../manifests/helpers';
import type { ClusterService } from '../manifests/meta';
import { explain, Patience, schedulingTrouble } from './diagnosis';
import { endingOf, mainStatus, troubleOf } from './verdict';

type Pod = Manifest<'Pod'>;

/** However short a service's own timeout, a large image needs this long. */
const PULL_MS = 600_000;

interface Errand extends Pick<Work, 'signal'> {
  /** The service's id, for messages. */
  id: string;
  timeoutMs: number;
}

/** Waits until a pod that runs once is as wanted, and fails as early as a rollout would. */
export async function awaitPod(scope: Scope, made: Pod, errand: Errand, isDone: (pod: Pod) => unknown): Promise<Pod> {
  const { id, signal, timeoutMs } = errand;
  const patience = new Patience();
  let pod = made;
  const done = await poll(timeoutMs, signal, async () => {
    const found = await scope.api.get('Pod', made.metadata.name);
    if (!found) throw scope.error(`the pod "${made.metadata.name}" was removed while "${id}" needed it`);
    pod = found;
    if (isDone(pod)) return pod;
    const trouble = pod.spec?.nodeName ? troubleOf(pod) : await schedulingTrouble(scope, pod);
    if (patience.exhausted([{ trouble }])) throw scope.error(`"${id}" ${trouble?.why}`, await explain(scope, pod));
    return undefined;
  });
  if (done) return done;
  throw scope.error(`a pod for "${id}" did not start within ${formatDuration(timeoutMs)}`, await explain(scope, pod));
}

/** Gives `use` a pod, with the objects that it alone needs, and removes them afterwards. */
export async function withPod<Result>(
  scope: Scope,
  pod: Pod,
  belongings: Manifest[],
  use: (pod: Pod) => Promise<Result>,
): Promise<Result> {
  try {
    await allEnded(belongings.map((object) => create(scope, object)));
    return await use(await create(scope, pod));
  } finally {
    // What cannot be removed now is, by the next deploy or destroy.
    await Promise.allSettled([pod, ...belongings].map((object) => scope.api.delete(object)));
  }
}

interface Question extends Pick<Work, 'signal'> {
  /** What the pod does, for messages. */
  about: string;
  /** It gets a Secret of its own, so that a wrong one never reaches the pods that run. */
  login?: Manifest<'Secret'>;
}

/** Runs a pod to its end on a service's behalf, and gives what it printed. Services that ask the same share one pod. */
export async function outputOf(
  scope: Scope,
  service: ClusterService,
  { about, login, signal }: Question,
  specOf: (resources: V1ResourceRequirements | undefined) => V1PodSpec,
): Promise<{ text: string; pod: Pod }> {
  const { api } = scope;
  const attempt = (spec: V1PodSpec) =>
    scope.once(`look ${canonical([spec, login?.data])}`, () => {
      const [name, labels] = [`pctl-look-${randomBytes(6).toString('hex')}`, helperLabels(scope.stack, 'look')];
      const wanted = helperPod(name, labels, { ...spec, imagePullSecrets: login && [{ name }] });
      const errand = { id: service.id, signal, timeoutMs: Math.max(PULL_MS, service.timeoutMs) };
      return withPod(scope, wanted, login ? [{ ...login, metadata: { name, labels } }] : [], async (made) => {
        const pod = await awaitPod(scope, made, errand, (each) => mainStatus(each)?.state?.terminated);
        if (endingOf(pod)) throw scope.error(`"${service.id}": ${about} ${endingOf(pod)}`, await explain(scope, pod));
        const query = { container: spec.containers[0]?.name };
        return { pod, text: await api.connection.text({ path: `${api.pathOf('Pod', name)}/log`, query }) };
      });
    });
  // A namespace may set a minimum, which the service's own resources have to meet.
  return (
    (await attempt(specOf(frugalResources(service))).catch(ignoring(403))) ?? attempt(specOf(resourcesOf(service)))
  );
}
