import type { V1Container } from '@kubernetes/client-node';
import type { Manifest } from '../api/kinds';
import { nameOf } from '../base/names';
import { envObjects, inlineObjects } from './files';
import { helperLabels, helperPod } from './helpers';
import { detailsOf } from './image';
import type { ClusterRevision } from './meta';
import type { Surroundings } from './mounts';
import { NODE_GROUP, podOf } from './pod';

export interface OneOff {
  pod: Manifest<'Pod'>;
  belongings: Manifest[];
  /** Set if the pod only waits, and this is to be run inside it. That keeps the command's streams apart and whole. */
  command?: string[];
}

/** The program and its arguments, unless they depend on an image whose configuration is unknown. */
function wholeCommand({ service, image }: ClusterRevision): string[] | undefined {
  const { built } = detailsOf(image);
  const { entrypoint, command, shell } = service;
  if (entrypoint || shell) return [...(entrypoint ?? []), ...(command ?? [])];
  return built && [...built.entrypoint, ...(command ?? built.command)];
}

/** A pod like the service's own, which no Service selects. Give the revision an id of its own. */
export function oneOffOf(
  original: ClusterRevision,
  surroundings: Surroundings,
  { command: given, stdin, tty }: { command: string[]; stdin: boolean; tty: boolean },
): OneOff {
  const bare = { ...original.service, health: false as const, ports: [], expose: [], routes: [] };
  const revision = { ...original, service: given.length > 0 ? { ...bare, command: given } : bare };
  const { metadata, spec } = podOf(revision, surroundings);
  const command = detailsOf(revision.image).shell ? wholeCommand(revision) : undefined;
  const changes: Partial<V1Container> = command
    ? {
        command: ['/bin/sh', '-c', 'trap exit TERM; read -r _'],
        args: undefined,
        stdin: true,
        stdinOnce: true,
        tty: false,
      }
    : { stdin, stdinOnce: stdin, tty };
  const labels = helperLabels(bare.stack, 'run');
  const group = metadata?.labels?.[NODE_GROUP];
  return {
    pod: helperPod(
      nameOf(bare, `run-${revision.id}`),
      { ...labels, ...(group && { [NODE_GROUP]: group }) },
      {
        ...spec,
        containers: spec.containers.map((container) => ({ ...container, lifecycle: undefined, ...changes })),
        restartPolicy: 'Never',
      },
    ),
    belongings: [...envObjects(revision), ...inlineObjects(revision)].map((object) => ({
      ...object,
      metadata: { name: object.metadata.name, labels },
    })),
    command,
  };
}
