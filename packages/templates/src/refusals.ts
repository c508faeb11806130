import { catalogue } from '@pctl/core/provider';

type App = { app: string; target: string };

export const refusals = catalogue('template', {
  otherOrigin: ({ app, target, template }: App & { template?: string }) =>
    `"${app}" on ${target} ${template ? `comes from template "${template}"` : 'does not come from a template'}, and would be replaced; choose another name`,
  newerRecord: ({ app, target }: App) => `A later pctl deployed "${app}" on ${target}; upgrade this one`,
  fixedValue: () => ({
    summary: 'The data was set up with another value',
    remedy: 'Change it in the app itself, then deploy with --force',
    advice: 'Change it in the app itself first',
    override: 'force',
  }),
});
