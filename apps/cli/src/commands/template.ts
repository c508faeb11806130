import type { Template, Variable } from '@pctl/templates';
import { usageError } from '../arguments/check';
import type { Style } from '../terminal/style';
import { safeData, safeLines, table, truncate, wrap } from '../terminal/text';
import { listing } from '../views/listing';
import { deployView } from '../views/results';
import { askIfNew } from './ask';
import type { Context, Handler } from './context';
import { showPlan } from './inspect';

const library = (): Promise<typeof import('@pctl/templates')> => import('@pctl/templates');

async function named({ command, operands: [name] }: Context): Promise<Template> {
  if (!name) throw usageError(`Name a template, as in: pctl ${command} redis; "pctl template list" lists them`);
  return (await library()).loadTemplate(name);
}

function valueText({ required, generated, default: fallback, choices = [] }: Variable): string {
  const unlessGiven = generated ? 'generated' : (fallback ?? 'optional');
  const others = choices.filter((choice) => choice !== fallback);
  return truncate(required ? 'required' : unlessGiven, 24) + (others.length > 0 ? ` (or ${others.join(', ')})` : '');
}

function templateView({ title, description, images, variables }: Template, style: Style): string[] {
  const rows = variables.map((variable) => [variable.name, valueText(variable), variable.description ?? '']);
  return [
    style.paint('bold', title),
    ...wrap(description, style.columns),
    ...(images.length > 0 ? [`Images: ${images.join(', ')}`] : []),
    ...(rows.length > 0 ? ['', ...listing(['VARIABLE', 'VALUE', 'MEANING'], rows, style)] : []),
  ];
}

export const templateList: Handler = async ({ show }) => {
  const templates = (await (await library()).listTemplates()).map(({ text: _text, ...template }) => template);
  const rows = safeData(templates).map(({ name, description }) => [name, description]);
  show({ templates }, (_result, style) => listing(['NAME', 'DESCRIPTION'], rows, style));
};

export const templateShow: Handler = async (context) => {
  const template = await named(context);
  if (context.flags.source && !context.flags.json) context.stdout.write(safeLines(template.text));
  else context.show(template, templateView);
};

export const templatePlan: Handler = async (context) => {
  const plan = await (await library()).planTemplate(await named(context), context.options);
  return showPlan(context, plan);
};

export const templateDeploy: Handler = async (context) => {
  const template = await named(context);
  const options = { ...context.options, confirmNew: askIfNew(context) };
  const result = await (await library()).deployTemplate(template, options);
  const hasSecrets = template.variables.some(({ generated }) => generated);
  const reveal = `With the same target flags, "pctl template values ${context.operands[0]} --app-name ${result.stack}" shows the secrets.`;
  context.show({ ...result, notes: template.notes }, ({ notes, ...deployed }, style) => {
    const advice = deployed.changed ? [notes, hasSecrets && reveal].filter((line) => typeof line === 'string') : [];
    return [...deployView(deployed, style), ...(advice.length > 0 ? ['', ...advice] : [])];
  });
  return result.failing ? 1 : 0;
};

export const templateValues: Handler = async (context) => {
  const values = await (await library()).templateValues(await named(context), context.options);
  context.show({ values }, (result) => table(Object.entries(result.values)));
};
