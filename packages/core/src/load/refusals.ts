import { catalogue } from '../base/diagnostics';
import { IMAGE_FORM } from '../stack/image';

/** `setting` is named as in the user's file. */
type Unsupported = { setting: string; provider: string; note?: string };

export const refusals = catalogue('load', {
  unsupported: ({ setting, provider, note }: Unsupported) =>
    `${setting} cannot be used on ${provider}${note ? `: ${note}` : ''}`,
  malformedImage: () => `Expected an image: ${IMAGE_FORM}`,
  noFile: ({ names }: { names: string[] }) => ({
    summary: `No stack file here (looked for ${names.join(', ')})`,
    remedy: 'name one with -c, or run "pctl init"',
  }),
  composeOnly: () => ({
    summary: 'Environments and profiles belong to Compose files',
    remedy: 'with pctl.yaml use --name, --var or --host',
  }),
  renamedByPlugin: () => ({ summary: "A plugin changed the stack's name", remedy: 'use --name for that' }),
});
