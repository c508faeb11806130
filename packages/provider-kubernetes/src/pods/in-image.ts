import type { Scope } from '../cluster/scope';
import { pullSecretName } from '../manifests/access';
import { lookSpec } from '../manifests/helpers';
import { detailsOf } from '../manifests/image';
import type { ClusterRevision } from '../manifests/meta';
import { scripted } from '../manifests/mounts';
import { outputOf } from './helper-pod';

/** Runs one of our scripts, as root, in the image of a revision that has been prepared, and gives what it printed. */
export async function runInImage(
  scope: Scope,
  { service, image }: Pick<ClusterRevision, 'service' | 'image'>,
  words: string[],
  signal: AbortSignal,
): Promise<string> {
  const { api } = scope;
  const { pinned, built } = detailsOf(image);
  const [secret, account] = [pullSecretName(service), service.options.serviceAccount];
  const live = secret ? await api.get('Secret', secret) : undefined;
  const serviceAccountName = account && (await api.get('ServiceAccount', account))?.metadata.name;
  const request = {
    image: pinned ?? image.ref,
    pullPolicy: service.pull === 'never' && !built ? ('Never' as const) : ('IfNotPresent' as const),
    platform: built?.platform ?? service.container.platform,
  };
  const question = { about: `a look into ${image.ref}`, login: live, signal };
  const { text } = await outputOf(scope, service, question, (resources) => {
    const spec = lookSpec(service, request, resources);
    const changes = { ...scripted('look', words), securityContext: { runAsUser: 0, runAsGroup: 0 } };
    return { ...spec, serviceAccountName, containers: spec.containers.map((each) => ({ ...each, ...changes })) };
  });
  return text;
}
