import { createRequire } from 'node:module';
import { isAbsolute, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf, PctlError } from '../base/errors';
import { own } from '../base/json';

/** Packages by name, for a program that bundles them. They are used ahead of installed ones. */
export type Modules = Record<string, () => Promise<unknown>>;

export interface ModuleContext {
  /** The stack's folder, then the working directory. */
  folders: string[];
  modules?: Modules;
  importModule?(url: string): Promise<unknown>;
}

type Exports = Record<string, unknown>;

async function locate(specifier: string, parent: string): Promise<string | undefined> {
  try {
    // `require` finds a path without its extension, as users write it, and `import` finds packages that are ES only.
    if (specifier.startsWith('.') || isAbsolute(specifier))
      return pathToFileURL(createRequire(parent).resolve(specifier)).href;
    const { moduleResolve } = await import('import-meta-resolve');
    return moduleResolve(specifier, new URL(parent), new Set(['node', 'import', 'require'])).href;
  } catch {
    return undefined;
  }
}

/** Imports a path (from the first folder) or a package. Undefined if there is none; a module that throws is an error. */
export async function findModule(specifier: string, context: ModuleContext): Promise<Exports | undefined> {
  const { folders, modules, importModule = (url) => import(url) } = context;
  const bundled = own(modules, specifier);
  if (bundled) return (await bundled()) as Exports;
  const parents = [...folders.map((folder) => pathToFileURL(join(folder, 'pctl.yaml')).href), import.meta.url];
  for (const parent of specifier.startsWith('.') ? parents.slice(0, 1) : parents) {
    const url = await locate(specifier, parent);
    if (!url) continue;
    return (importModule(url) as Promise<Exports>).catch((error: unknown) => {
      throw new PctlError('invalid', `Cannot load "${specifier}": ${messageOf(error)}`, { cause: error });
    });
  }
  return undefined;
}

export async function requirePackage(name: string, purpose: string, context: ModuleContext): Promise<Exports> {
  const found = await findModule(name, context);
  if (!found) throw new PctlError('invalid', `${purpose} needs ${name}; run: npm install ${name}`);
  return found;
}

/** What a module exports directly or as `default`, also when it was compiled from ES to CommonJS. */
export function mainExport(module: Exports): unknown {
  const main = module.default;
  return typeof main === 'function' ? main : (main as Exports | undefined)?.default;
}

/** The main export of a plugin or resolver that the stack file lists. */
export async function userExport(kind: string, specifier: string, context: ModuleContext): Promise<unknown> {
  const found = (await findModule(specifier, context)) ?? (await findModule(`./${specifier}`, context));
  if (found) return mainExport(found);
  const hint = specifier.startsWith('.') ? "a path starts at the stack file's folder" : `run: npm install ${specifier}`;
  throw new PctlError('invalid', `${kind} "${specifier}" not found; ${hint}`);
}
