import type { Work } from '@pctl/core/provider';
import type { Scope } from '../cluster/scope';
import { bundlesOf } from '../manifests/files';
import { detailsOf } from '../manifests/image';
import type { ClusterRevision } from '../manifests/meta';
import { runInImage } from '../pods/in-image';
import { stateOf } from '../pods/verdict';

/** A release does not hold the mounted files, so it cannot run once their ConfigMap or Secret has been deleted. */
export async function obstacleTo(scope: Scope, revision: ClusterRevision): Promise<string | undefined> {
  for (const { kind, name, source } of bundlesOf(revision))
    if (!(await scope.owned(kind, name)))
      return `the ${kind} "${name}", which held ${source}, is gone; deploy from the files`;
  return undefined;
}

/** Has a node pull an earlier image before the pods that serve are stopped for it: the registry may have let it go. */
export async function restore(scope: Scope, revision: ClusterRevision, { signal, progress }: Work): Promise<void> {
  const { service, image } = revision;
  const pods = await scope.podsOf(service.name);
  const isThere = pods.some(({ spec }) => spec?.containers[0]?.image === (detailsOf(image).pinned ?? image.ref));
  if (isThere || !pods.some((pod) => stateOf(pod) === 'running')) return;
  progress(`pulling ${image.ref}`);
  await runInImage(scope, revision, [':'], signal);
}
