import type { V1PodSpec, V1ResourceRequirements } from '@kubernetes/client-node';
import { type Manifest, manifest } from '../api/kinds';
import { resourcesOf } from './container';
import { HELPER_IMAGE } from './image';
import { type ClusterService, literal, ownerLabels } from './meta';
import { installer, scripted, TOOLS_VOLUME, WORK } from './mounts';
import { nodeSelectorOf } from './pod';
import { KNOCK } from './port-scripts';
import { LOOK, PEEK } from './scripts';

/** The label on a short-lived pod, and on what only it needs, that says what it is for. */
export const HELPER = 'pctl-helper';

export function helperLabels(stack: string, purpose: 'look' | 'run'): Record<string, string> {
  return { ...ownerLabels(stack), [HELPER]: purpose };
}

export interface LookRequest {
  image: string;
  /** Absent: Kubernetes asks the registry for `latest`, and for other tags only if the node lacks them. */
  pullPolicy?: 'Always' | 'IfNotPresent' | 'Never';
  platform?: string;
}

/** A quota admits only pods that state what the service itself has to, but a look needs next to nothing. */
export function frugalResources(service: ClusterService): V1ResourceRequirements {
  const { limits = {}, requests } = resourcesOf(service) ?? {};
  const where = (stated: object, amounts: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(amounts).filter(([key]) => key in stated));
  return {
    limits: where(limits, { cpu: '200m', memory: '64Mi' }),
    requests: where({ ...limits, ...requests }, { cpu: '1m', memory: '4Mi' }),
  };
}

const BRIEF = {
  restartPolicy: 'Never',
  enableServiceLinks: false,
  automountServiceAccountToken: false,
  terminationGracePeriodSeconds: 1,
};

/** Has a node pull an image, and runs `LOOK` in place of its program. */
export function lookSpec(
  service: ClusterService,
  { image, pullPolicy, platform }: LookRequest,
  resources: V1ResourceRequirements | undefined,
): V1PodSpec {
  return {
    ...BRIEF,
    initContainers: [{ ...installer(service), resources }],
    containers: [{ ...scripted('look', [LOOK]), image, imagePullPolicy: pullPolicy, resources }],
    volumes: [TOOLS_VOLUME],
    nodeSelector: nodeSelectorOf(platform),
  };
}

/** A script that gets a folder, and then `words`. */
export interface Peek {
  script: string;
  words?: string[];
}

/** Runs a script on a folder of a claim. `node` is where that is attached, if it is. */
export function peekSpec(
  { options }: ClusterService,
  { claim, folder, node }: { claim: string; folder: string; node?: string },
  resources: V1ResourceRequirements | undefined,
  { script, words = [] }: Peek = { script: PEEK },
): V1PodSpec {
  return {
    ...BRIEF,
    containers: [
      {
        name: 'peek',
        image: options.helperImage ?? HELPER_IMAGE,
        imagePullPolicy: 'IfNotPresent',
        command: literal(['sh', '-c', script, 'sh', `${WORK}/${folder}`, ...words]),
        volumeMounts: [{ name: 'store', mountPath: WORK, readOnly: true }],
        resources,
      },
    ],
    volumes: [{ name: 'store', persistentVolumeClaim: { claimName: claim } }],
    nodeName: node,
  };
}

/** Runs `KNOCK`. Pods with the same spec share one answer, so each `attempt` has a name of its own. */
export function knockSpec(
  { options }: ClusterService,
  { address, ports, attempt }: { address: string; ports: number[]; attempt: string },
  resources: V1ResourceRequirements | undefined,
): V1PodSpec {
  const command = literal(['sh', '-c', KNOCK, attempt, address, ...ports.map(String)]);
  const image = options.helperImage ?? HELPER_IMAGE;
  return { ...BRIEF, containers: [{ name: 'knock', image, imagePullPolicy: 'IfNotPresent', command, resources }] };
}

export function helperPod(name: string, labels: Record<string, string>, spec: V1PodSpec): Manifest<'Pod'> {
  return manifest('Pod', { name, labels }, { spec });
}
