import {
  type Address,
  type DesiredService,
  goalOf,
  problemsError,
  type RenderRequest,
  revisionId,
  uncoded,
} from '@pctl/core/provider';
import { KINDS, keyOf, type Manifest } from '../api/kinds';
import type { Flavour } from '../base/flavour';
import type { Options } from '../base/options';
import { pullSecretOf } from '../manifests/access';
import { bundlesOf } from '../manifests/files';
import { builtRef, platformNamed } from '../manifests/image';
import { type ClusterService, literal, NOTES, noteOf } from '../manifests/meta';
import { claimOf, dataOf, isShared, ownClaims, sharedVolumeOf, slotsOf } from '../manifests/storage';
import { companionsOf, workloadOf } from '../manifests/workload';
import { amongNeighbours } from './derive';
import { checkFiles, readBundle, unrenderedFiles } from './local-files';

function objectsOf(
  wanted: DesiredService<Options>,
  services: ClusterService[],
  flavour: Flavour,
  address: Address,
): Manifest[] {
  const { service, contents, buildDigest } = wanted;
  const { shared } = flavour;
  const namespace = String(address.namespace ?? 'default');
  const platform = platformNamed(service.container.platform ?? 'linux');
  const ref = buildDigest ? builtRef(wanted, platform, flavour, address) : (service.image ?? '');
  const image = { ref, id: ref };
  const slots = slotsOf(wanted);
  const id = revisionId(goalOf('', wanted), image);
  const revision = amongNeighbours({ id, service, image, contents, fingerprint: '', data: dataOf(slots) }, services);
  const bundles = bundlesOf(wanted).map((bundle) => readBundle(wanted, bundle));
  const companions = companionsOf(revision, namespace);
  const claims = ownClaims(slots).map((name) => claimOf(service, name, { shared, services }));
  return [
    workloadOf(revision, companions, {
      items: Object.fromEntries(bundles.map((bundle) => [bundle.metadata.name, noteOf(bundle, NOTES.files, [])])),
      // The cluster hands these out at the deploy.
      addresses: Object.fromEntries(Object.keys(revision.service.options.hosts ?? {}).map((name) => [name, '0.0.0.0'])),
    }),
    ...companions,
    ...bundles,
    ...[pullSecretOf(service) ?? []].flat(),
    ...(shared && isShared(service) && claims.length > 0 ? [sharedVolumeOf(service, shared, namespace)] : []),
    ...claims,
  ];
}

function mapValues(map: Record<string, string> | undefined, change: (value: string) => string): object | undefined {
  return map && Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value)]));
}

/** As plain JSON, with each text that may repeat a secret masked. */
function shown(object: Manifest, { secrets, mask }: RenderRequest): object {
  const data = object.kind === 'Secret' && !secrets ? () => '' : object.kind === 'ConfigMap' ? mask : undefined;
  const copy = data && 'data' in object ? { ...object, data: mapValues(object.data, data) } : object;
  const maskWord = (word: string): string => {
    const plain = word.replaceAll('$$', '$');
    return mask(plain) === plain ? mask(word) : (literal([mask(plain)])[0] as string);
  };
  return JSON.parse(JSON.stringify(copy), (key, value: unknown) => {
    if (key === 'annotations') return mapValues(value as Record<string, string>, mask);
    return /^(command|args)$/.test(key) && Array.isArray(value) ? value.map(maskWord) : value;
  });
}

/** The manifests, as far as they are known without the cluster and without a look into the images. */
export function render(all: DesiredService<Options>[], request: RenderRequest, flavour: Flavour): object[] {
  const { namespace } = request.address;
  const problems = all.flatMap((wanted) =>
    [...checkFiles(wanted, []).refusals, ...unrenderedFiles(wanted)].map((message) => ({
      path: `services.${wanted.service.name}`,
      ...uncoded(message),
    })),
  );
  if (problems.length > 0) throw problemsError('The stack cannot be rendered as written:', problems);
  const services = all.map(({ service }) => service);
  const objects = all.flatMap((wanted) => objectsOf(wanted, services, flavour, request.address));
  return [...new Map(objects.map((object) => [keyOf(object), object])).values()].map((object) =>
    shown(
      KINDS[object.kind].clusterWide || !namespace
        ? object
        : { ...object, metadata: { ...object.metadata, namespace: String(namespace) } },
      request,
    ),
  );
}
