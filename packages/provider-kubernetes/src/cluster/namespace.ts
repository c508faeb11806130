import { ApiError, ignoring } from '../api/connection';
import { groupPath, type Manifest, type Metadata, manifest } from '../api/kinds';
import { isMadeByPctl, MADE_BY_PCTL } from '../manifests/meta';
import { poll, type Scope } from './scope';

const REMOVAL_MS = 30_000;
const TERMINATION_MS = 120_000;

/** What Kubernetes puts into every namespace. */
const FURNITURE = /^(serviceaccounts\/default$|configmaps\/kube-root-ca\.crt$)/;

interface Resource {
  name: string;
  namespaced: boolean;
  verbs: string[] | null;
}

/** Creates an object, and first its namespace if that is missing or on its way out. */
export async function create<Item extends Manifest>(scope: Scope, object: Item): Promise<Item> {
  const { api, context } = scope;
  const created = await poll(TERMINATION_MS, undefined, () =>
    api.put(object).catch(async (error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
      // A pod is turned away for the moment that a new namespace lacks its default account.
      const isEarly = error.status === 403 && /being terminated|serviceaccount "default" not found/.test(error.said);
      if (!isEarly && error.status !== 404) throw error;
      context.signal.throwIfAborted();
      const namespace = manifest('Namespace', { name: api.namespace, labels: MADE_BY_PCTL }, {});
      if (!isEarly && (await api.put(namespace).catch(ignoring(409)))) scope.madeNamespace = true;
      return undefined;
    }),
  );
  if (created) return { ...created, kind: object.kind };
  throw scope.error(`namespace "${api.namespace}" takes no new objects; see whether it is stuck in its removal`);
}

/** Asks for every kind that the cluster knows, since a namespace takes custom resources with it too. */
async function isEmpty({ api }: Scope): Promise<boolean> {
  const { groups } = await api.connection.json<{ groups: { versions: { groupVersion: string }[] }[] }>({
    path: '/apis',
  });
  const versions = ['v1', ...groups.flatMap(({ versions }) => versions.map(({ groupVersion }) => groupVersion))];
  const counts = async (path: string, { name }: Resource): Promise<boolean> => {
    const items = await api.pages<{ metadata: Metadata }>(`${path}/namespaces/${api.namespace}/${name}`, {
      brief: true,
    });
    return items.some(({ metadata }) => {
      // What has an owner is counted through it. Endpoints have none, and follow their Service all the same.
      const follows = metadata.ownerReferences?.length || (name === 'endpoints' && isMadeByPctl({ metadata }));
      return !follows && !metadata.deletionTimestamp && !FURNITURE.test(`${name}/${metadata.name}`);
    });
  };
  const found = versions
    .filter((version) => !/^[\w.]*metrics\.k8s\.io\//.test(version))
    .map(groupPath)
    .map(async (path) => {
      const { resources } = await api.connection.json<{ resources: Resource[] }>({ path });
      const kept = resources.filter(
        ({ name, namespaced, verbs }) =>
          namespaced && name !== 'events' && verbs?.includes('list') && verbs.includes('delete'),
      );
      return Promise.all(kept.map((resource) => counts(path, resource)));
    });
  return !(await Promise.all(found)).flat().includes(true);
}

/** Deletes the namespace if pctl made it and nothing is left in it. One that cannot be searched in full stays. */
export async function dropNamespace(scope: Scope): Promise<Manifest<'Namespace'> | undefined> {
  const { api } = scope;
  const namespace = await api.get('Namespace', api.namespace).catch(ignoring(403));
  if (!namespace || !isMadeByPctl(namespace) || !(await isEmpty(scope).catch(ignoring(403, 404, 503))))
    return undefined;
  await api.delete(namespace);
  return namespace;
}

export async function removeNamespace(scope: Scope): Promise<void> {
  const { api, context } = scope;
  const namespace = await dropNamespace(scope);
  if (!namespace) return;
  const isGone = async (): Promise<boolean> =>
    (await api.get('Namespace', api.namespace))?.metadata.uid !== namespace.metadata.uid;
  const gone = await poll(REMOVAL_MS, context.signal, isGone);
  context.report(`namespace "${api.namespace}" ${gone ? 'removed' : 'is still being removed'}`);
}
