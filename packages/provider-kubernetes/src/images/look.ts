import type { Work } from '@pctl/core/provider';
import type { Scope } from '../cluster/scope';
import { pullSecretOf } from '../manifests/access';
import { type LookRequest, lookSpec } from '../manifests/helpers';
import type { ClusterService } from '../manifests/meta';
import { outputOf } from '../pods/helper-pod';
import { mainStatus } from '../pods/verdict';
import { type Look, readLook } from './findings';

/** Has the cluster pull an image, and reads what Kubernetes tells nobody: its users, its volumes and whether it has a shell. */
export async function look(
  scope: Scope,
  service: ClusterService,
  request: LookRequest,
  { signal, progress }: Work,
): Promise<Look & { imageId: string }> {
  const image = request.image.replace(/@.*/, '');
  progress(`pulling ${image}`);
  // An account that the user made may carry the registry's login. Another service's `rbac` may have yet to make it.
  const { serviceAccount, rbac } = service.options;
  const account = serviceAccount && !rbac?.length ? await scope.api.get('ServiceAccount', serviceAccount) : undefined;
  const about = `a look into ${image}`;
  const { text, pod } = await outputOf(
    scope,
    service,
    { about, login: pullSecretOf(service), signal },
    (resources) => ({
      ...lookSpec(service, request, resources),
      serviceAccountName: account?.metadata.name,
    }),
  );
  const found = readLook(text);
  if (found) return { ...found, imageId: mainStatus(pod)?.imageID ?? '' };
  throw scope.error(`"${service.id}": ${about} showed nothing`, text.split('\n').filter(Boolean));
}
