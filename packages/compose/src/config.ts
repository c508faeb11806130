import type { Problem } from '@pctl/core';
import { type ComposeOptions, isMap } from '@pctl/core/internal';
import { Document, visit } from 'yaml';
import { invalidProject } from './base/loading';
import { isEmpty } from './converter/values';
import { withoutEchoes } from './load';
import { inUse, NAMED_KINDS } from './parser/implied';
import { readProject } from './parser/parse';
import type { ComposeProject } from './parser/types';
import { composeFile } from './schema/project';
import type { Shape } from './schema/shape';
import { plainScalar } from './syntax/scalar';
import { Checker } from './validator/checker';
import { checkConsistency } from './validator/consistency';

export type ConfigFormat = 'json' | 'yaml';
/** What `docker compose config --format json` prints. `$$` in it is one `$`, so that it can be read again. */
export type ConfigDocument = Record<string, unknown>;

/** Compose's YAML holds more than its JSON: models, and `x-…` keys below the top. */
const yamlForms = new WeakMap<ConfigDocument, () => ConfigDocument>();

function escaped(value: unknown): unknown {
  if (typeof value === 'string') return value.split('$').join('$$');
  if (Array.isArray(value)) return value.map(escaped);
  return isMap(value)
    ? Object.fromEntries(Object.entries(value).map(([key, member]) => [escaped(key), escaped(member)]))
    : value;
}

function sorted(map: Record<string, unknown>): [string, unknown][] {
  return Object.entries(map).sort(([a], [b]) => (a < b ? -1 : 1));
}

function write(value: unknown, shape: Shape | undefined, format: ConfigFormat): unknown {
  if (shape?.write) return shape.write(value, format);
  if (Array.isArray(value)) return value.map((item) => write(item, shape?.items, format));
  if (!isMap(value)) return value;
  if (!shape?.fields)
    return Object.fromEntries(sorted(value).map(([key, member]) => [key, write(member, shape?.entries, format)]));

  const fields = Object.entries(shape.fields).flatMap(([key, field]) => {
    const shown = value[key] !== undefined && (field.kept || !isEmpty(value[key]));
    const written = shown ? write(value[key], field, format) : structuredClone(field.absent?.[format]);
    return written === undefined ? [] : [[key, written]];
  });
  const extensions =
    format === 'yaml' || shape === composeFile ? sorted(value).filter(([key]) => key.startsWith('x-')) : [];
  return Object.fromEntries([...fields, ...extensions.map(([key, member]) => [key, write(member, undefined, format)])]);
}

function documentOf(project: ComposeProject, format: ConfigFormat): ConfigDocument {
  const kinds = format === 'yaml' ? ([...NAMED_KINDS, 'models'] as const) : NAMED_KINDS;
  const resources = Object.fromEntries(kinds.map((kind) => [kind, inUse(project, kind)]));
  const whole = { name: project.name, services: project.services, ...resources, ...project.extensions };
  return escaped(write(whole, composeFile, format)) as ConfigDocument;
}

/** The resolved project as `docker compose config` gives it. Refuses only what that refuses. */
export async function composeConfig(
  options: ComposeOptions,
): Promise<{ document: ConfigDocument; warnings: Problem[] }> {
  const { project, problems } = await readProject(options, true);
  const checker = new Checker(project);
  checkConsistency(checker);
  const all = withoutEchoes(problems, checker.errors);
  if (all.length > 0) throw invalidProject(all);
  const document = documentOf(project, 'json');
  yamlForms.set(document, () => documentOf(project, 'yaml'));
  return { document, warnings: project.warnings };
}

/** Prints a document of `composeConfig`, with a final line end. */
export function formatConfig(document: ConfigDocument, format: ConfigFormat): string {
  if (format === 'json') return `${JSON.stringify(document, undefined, 2)}\n`;
  const written = yamlForms.get(document)?.() ?? document;
  const yaml = new Document(written, { compat: 'yaml-1.1', aliasDuplicateObjects: false });
  visit(yaml, {
    // Text is quoted if Compose would read it as anything else, or if it is blank, which a block does not keep.
    Scalar(_, node) {
      if (typeof node.value !== 'string') return;
      if (!node.value.trim() || plainScalar(node.value, { file: '', line: 1 }).value !== node.value)
        node.type = 'QUOTE_DOUBLE';
    },
  });
  return yaml.toString({ lineWidth: 0, blockQuote: 'literal', singleQuote: false });
}
