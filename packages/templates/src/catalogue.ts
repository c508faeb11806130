import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { PctlError } from '@pctl/core';
import { didYouMean, readText } from '@pctl/core/provider';
import { parseTemplate, type Template } from './template';

const catalogue = (file = ''): URL => new URL(`../catalogue/${file}`, import.meta.url);

/** The templates that come with pctl, by name. */
export async function listTemplates(): Promise<Template[]> {
  const files = (await readdir(catalogue())).sort();
  return Promise.all(files.map(async (file) => parseTemplate(await readFile(catalogue(file), 'utf8'), file)));
}

/** One of the templates that come with pctl. It opens no other file, whatever the name. */
export async function findTemplate(name: string): Promise<Template> {
  const all = await listTemplates();
  const found = all.find((template) => template.name === name);
  if (found) return found;
  const names = all.map((template) => template.name);
  throw new PctlError('invalid', `No template "${name}"${didYouMean(name, names) || `; there is ${names.join(', ')}`}`);
}

/** A template that comes with pctl, or a file: a name with a dot or a slash is a path. */
export async function loadTemplate(name: string, cwd = '.'): Promise<Template> {
  const file = resolve(cwd, name);
  if (/[./\\]/.test(name)) return { ...parseTemplate(await readText(file, name), name), file };
  return findTemplate(name).catch((error: PctlError) => {
    throw existsSync(file) ? new PctlError('invalid', `${error.message}. For the file, write ./${name}`) : error;
  });
}
