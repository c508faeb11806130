import type { V1OwnerReference } from '@kubernetes/client-node';
import { manifest, type Pod } from '../api/kinds';
import { create } from '../cluster/namespace';
import type { Scope } from '../cluster/scope';

/** Long enough that a short loss of the network ends no command. */
const SLACK_SECONDS = 120;
const RENEW_MS = 15_000;

/**
 * Gives `use` an owner for a pod and its objects, which the cluster deletes, with them, once pctl is no longer there.
 * It is a Job that runs nothing: unlike a pod's deadline, a Job's can be put off.
 */
export async function withOwnerJob<Result>(
  scope: Scope,
  { metadata, spec }: Pod,
  use: (owner: V1OwnerReference) => Promise<Result>,
): Promise<Result> {
  const idle = { parallelism: 0, completions: 1, template: { spec } };
  const ending = { activeDeadlineSeconds: SLACK_SECONDS, ttlSecondsAfterFinished: 0 };
  const job = await create(scope, manifest('Job', metadata, { spec: { ...idle, ...ending } }));
  const madeAt = Date.now();
  const renewals = setInterval(() => {
    const activeDeadlineSeconds = Math.ceil((Date.now() - madeAt) / 1000) + SLACK_SECONDS;
    // The next renewal makes up for one that fails.
    scope.api.patch(job, { spec: { activeDeadlineSeconds } }).catch(() => undefined);
  }, RENEW_MS);
  try {
    return await use({ apiVersion: job.apiVersion, kind: 'Job', name: metadata.name, uid: job.metadata.uid as string });
  } finally {
    clearInterval(renewals);
    await scope.api.delete(job).catch(() => undefined);
  }
}
