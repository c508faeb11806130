import { resolve } from 'node:path';
import { type ComposeOptions, didYouMean, PctlError } from '@pctl/core';
import { decode } from './decode';
import { discover } from './discover';
import { invalidProject, Loading } from './loading';
import { merge, settle } from './merge';
import { child, entriesOf, type MapNode, mapChildren, mapNode, type Node, withChild } from './node';
import { Normalizer } from './normalize';
import { environment, projectExtension, serviceExtension } from './schema/pctl';
import type { Shape } from './schema/shape';
import { interpolate, readComposeFile } from './scope';
import type { ComposeProject } from './types';

function read<Value>(node: Node | undefined, shape: Shape<Value>, path: string, loading: Loading): Value | undefined {
  return node && decode(new Normalizer(loading).run(node, shape, path), shape, path, loading);
}

export interface Chosen {
  options: ComposeOptions;
  /** The environment as written. Its target is read later, with the variables of its own env file. */
  node?: Node;
  /** The files read to find it. */
  files: string[];
}

/** Looks `options.environment` up in the project's usual files, and fills in the options that it stands for. */
export async function chooseEnvironment(options: ComposeOptions): Promise<Chosen> {
  const name = options.environment;
  if (name === undefined) return { options, files: [] };
  const loading = new Loading(options.cwd, options.root, options.read);
  const { paths, dir, lookup, foundOverride } = await discover(options, loading);
  let all: Node = mapNode({ file: loading.shown(paths[0] ?? dir), line: 1 });
  for (const path of paths) {
    for (const document of (await readComposeFile(path, loading)).documents) {
      const written = child(child(document, 'x-pctl'), 'environments');
      if (written) all = settle(merge(all, written, undefined, 'x-pctl.environments', loading));
    }
  }
  const node = child(all, name);
  if (!node) {
    const known = entriesOf(all).map(([key]) => key);
    const otherwise =
      known.length > 0
        ? `; the file has ${known.join(', ')}`
        : '; the file declares none. To choose a target without one, pass --host or --provider';
    const advice = didYouMean(name, known) || otherwise;
    throw loading.fatal(all, 'x-pctl.environments', `No environment "${name}"${advice}`);
  }
  const path = `x-pctl.environments.${name}`;
  const selection =
    node.kind === 'map' ? withChild(withChild(node, 'provider', undefined), 'registry', undefined) : node;
  const chosen = read(interpolate(selection, path, { loading, lookup }), environment, path, loading);
  if (!chosen || loading.problems.length > 0) throw invalidProject(loading.problems);

  const located = (files: string[] = []): string[] => files.map((file) => resolve(dir, file));
  // Files that the user named come after the environment's. A found override file stays one only if it lists none.
  const named = options.files?.length ? paths.slice(1) : [];
  const files = chosen.files ? [...new Set([...located(chosen.files), ...named])] : options.files;
  return {
    node,
    files: loading.files.filter((file) => file !== foundOverride),
    options: {
      ...options,
      files,
      name: options.name || chosen.name,
      envFiles: [...located(chosen.env_file), ...(options.envFiles ?? [])],
      profiles: [...(chosen.profiles ?? []), ...(options.profiles ?? [])],
    },
  };
}

/** `pctl deploy production` names a service, and that mistake would otherwise be reported without its cause. */
export function refuseEnvironmentAsService(documents: MapNode[], unknown: string[]): void {
  for (const name of unknown) {
    const node = documents.map((each) => child(child(child(each, 'x-pctl'), 'environments'), name)).find(Boolean);
    if (node) throw new PctlError('invalid', `"${name}" is an environment, not a service; pass --env ${name}`);
  }
}

/** Takes the environments out of a document, so that one environment's variables are not asked of another. */
export function withoutEnvironments(document: MapNode): MapNode {
  const extension = child(document, 'x-pctl');
  return extension?.kind === 'map'
    ? withChild(document, 'x-pctl', withChild(extension, 'environments', undefined))
    : document;
}

/** Lays the chosen environment's target over the project's. */
export function withTarget(model: MapNode, chosen: Node | undefined): MapNode {
  const target = entriesOf(chosen).filter(([key]) => key === 'provider' || key === 'registry');
  if (!chosen || target.length === 0) return model;
  const extension = child(model, 'x-pctl');
  const result = withChild(model, 'x-pctl', mapNode(extension ?? chosen, [...entriesOf(extension), ...target]));
  const services = child(result, 'services');
  if (!services) return result;
  // A service that kept its own provider would reach into another environment's target.
  const release = (own: Node): Node => mapChildren(own, (member, key) => (key === 'provider' ? undefined : member));
  const moved = mapChildren(services, (service) =>
    mapChildren(service, (member, key) => (key === 'x-pctl' ? release(member) : member)),
  );
  return child(chosen, 'provider') ? withChild(result, 'services', moved) : result;
}

/** Reads `x-pctl`. Compose does not look inside it, so its problems are kept apart. */
export function readExtension(model: MapNode, services: string[], cwd: string): ComposeProject['pctl'] {
  const loading = new Loading(cwd, undefined);
  const project = read(child(model, 'x-pctl'), projectExtension, 'x-pctl', loading) ?? {};
  const entries = services.map((name) => {
    const node = child(child(child(model, 'services'), name), 'x-pctl');
    return [name, read(node, serviceExtension, `services.${name}.x-pctl`, loading) ?? {}] as const;
  });
  return { project, services: new Map(entries), problems: loading.problems };
}
