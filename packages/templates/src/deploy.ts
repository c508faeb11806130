import { resolve } from 'node:path';
import * as core from '@pctl/core';
import { parseYaml, readEnvFile, textReader } from '@pctl/core/internal';
import { problemsError } from '@pctl/core/provider';
import { type AppMemory, type History, type Memory, withMemory } from './memory';
import type { Template } from './template';
import { checkGiven, type Deployed, type Settled, settle, standing, type Values } from './values';

/** `vars` and `envFiles` give the template's variables; the process's environment never does. */
export type TemplateOptions = Omit<core.DeployOptions, 'config' | 'stack' | 'kind'>;

async function givenValues(
  template: Template,
  { vars, envFiles = [], cwd = '.', signal }: TemplateOptions,
): Promise<Values> {
  const declared = new Set(template.variables.map(({ name }) => name));
  const entries: [string, string][] = [];
  for (const file of envFiles) {
    const values = await readEnvFile(resolve(cwd, file), file, textReader(signal));
    entries.push(...Object.entries(values).filter(([name]) => declared.has(name)));
  }
  const given = { ...Object.fromEntries(entries), ...vars };
  checkGiven(template, given);
  return given;
}

function stackOptions(template: Template, options: TemplateOptions, vars: Values): core.DeployOptions {
  // A PORT or DOMAIN that happens to be in the shell must not publish anything.
  const env = { ...(options.env ?? process.env) };
  for (const { name } of template.variables) delete env[name];
  const source = template.file
    ? { config: template.file, kind: 'pctl' as const }
    : { stack: parseYaml(template.text, template.name).value as core.StackInput };
  // Values are remembered, so one that is unset now was unset on purpose.
  const choices = { allowUnset: true, allowPublicData: vars.PUBLISH === 'public' };
  return { ...options, ...source, ...choices, env, vars, envFiles: undefined };
}

/** Enough of the stack to find its target, before what is kept there is known. */
function locating(template: Template, options: TemplateOptions, given: Values): core.DeployOptions {
  const { services } = parseYaml(template.text, template.name).value as core.StackInput;
  const providers = JSON.stringify(Object.values(services ?? {}).map((service) => service?.provider));
  // A variable that names the target cannot be recalled from there, and a placeholder would name some other one.
  const namesTarget = (name: string): boolean => new RegExp(`\\$\\{\\s*env:${name}\\b`).test(providers);
  const placeholders = template.variables.flatMap(({ name, required, choices }) =>
    required && !namesTarget(name) ? [[name, choices?.[0] ?? '1']] : [],
  );
  return stackOptions(template, options, settle(template, given, Object.fromEntries(placeholders)).values);
}

interface Recalled extends Settled {
  /** What the target must hold before the run starts, and what stands if it fails. */
  meanwhile: Memory;
  history: History;
}

function current(template: Template, memory: Memory | undefined, { origin }: History): Deployed {
  return standing(template, memory?.values ?? {}, origin === undefined ? undefined : memory?.releases[origin]);
}

/** The values for this run, from those given and those kept. It refuses what would cut an app off from its data. */
async function recall(template: Template, given: Values, memory: AppMemory, force = false): Promise<Recalled> {
  const { app, label, target } = memory;
  // The record comes after these, since a run that is racing this one writes it before it starts anything.
  const [{ services }, stores] = await Promise.all([target.observe(), target.volumes?.list([]) ?? []]);
  const found = await memory.read();
  const ours = found?.template === template.name ? found : undefined;
  const exists = services.length + stores.length > 0;
  if (!ours && exists) {
    const origin = found ? `comes from template "${found.template}"` : 'does not come from a template';
    throw new core.PctlError('refused', `"${app}" on ${label} ${origin}, and would be replaced; choose another name`);
  }
  const history = await memory.history();
  const now = current(template, ours, history);
  const settled = settle(template, given, now.kept);
  const changed = template.variables.filter(
    ({ name, fixed }) => fixed && Object.hasOwn(now.kept, name) && now.kept[name] !== settled.values[name],
  );
  if (changed.length > 0 && stores.length > 0 && !force) {
    const message = 'The data was set up with another value. Change it in the app itself, then deploy with --force';
    const problems = changed.map(({ name }) => ({ path: name, message }));
    throw problemsError('Refused, and nothing was changed:', problems, 'refused');
  }
  const releases: Memory['releases'] = {};
  for (const origin of history.origins) {
    const deployed = ours?.releases[origin] ?? (origin === history.live ? now : undefined);
    if (deployed) releases[origin] = deployed;
  }
  const values = { ...settled.vital, ...(exists ? now.kept : settled.kept) };
  return { ...settled, history, meanwhile: { template: template.name, values, releases } };
}

/** Checks a template and its variables without contacting a target, and so as for a first deploy. */
export async function validateTemplate(template: Template, options: TemplateOptions = {}): Promise<core.Validation> {
  const { values } = settle(template, await givenValues(template, options), {});
  return core.validate(stackOptions(template, options, values));
}

/** Says what `deployTemplate` would do. It keeps nothing. */
export async function planTemplate(template: Template, options: TemplateOptions = {}): Promise<core.Plan> {
  const given = await givenValues(template, options);
  const { values } = await withMemory(locating(template, options, given), (memory) =>
    recall(template, given, memory, options.force),
  );
  return core.plan(stackOptions(template, options, values));
}

/** Deploys a template as the app `options.name`. Its values stay on the target, for the next deploy from anywhere. */
export async function deployTemplate(template: Template, options: TemplateOptions = {}): Promise<core.DeployResult> {
  const given = await givenValues(template, options);
  return withMemory(locating(template, options, given), async (memory) => {
    for (;;) {
      const { values, kept, meanwhile, history } = await recall(template, given, memory, options.force);
      const ready = stackOptions(template, options, values);
      await core.validate(ready);
      // A secret is stored before any container sees it. Of two first deploys, the later one takes the other's.
      if (!(await memory.write(meanwhile))) continue;
      const result = await core.deploy(ready);
      const origin = result.release === history.live ? history.origin : result.release;
      const deployed = origin === undefined ? {} : { [origin]: { values, kept } };
      let { releases } = meanwhile;
      while (!(await memory.write({ template: template.name, values: kept, releases: { ...releases, ...deployed } })))
        releases = (await memory.read())?.releases ?? {};
      return result;
    }
  });
}

/** The values of an app that the template made, secrets included. They are those of its live release. */
export async function templateValues(template: Template, options: TemplateOptions = {}): Promise<Values> {
  const given = await givenValues(template, options);
  return withMemory(locating(template, options, given), async (memory) => {
    const [found, history] = await Promise.all([memory.read(), memory.history()]);
    if (found?.template !== template.name)
      throw new core.PctlError('invalid', `Template "${template.name}" made no app "${memory.app}" on ${memory.label}`);
    return current(template, found, history).values;
  });
}
