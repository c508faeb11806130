import { catalogue } from '@pctl/core/provider';

export const refusals = catalogue('engine', {
  tooOld: ({ engine, version }: { engine: string; version: string }) =>
    `The engine at ${engine} is Docker ${version}; upgrade it to 20.10 or later.`,
  windowsSsh: () => 'The ssh of Windows cannot share a connection; run pctl in WSL to deploy over SSH.',
});
