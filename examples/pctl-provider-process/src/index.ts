import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import type { Provider, Support } from '@pctl/core/provider';
import * as z from 'zod/mini';
import { connect } from './target';

const honoured: Support = { level: 'honoured' };
const refused: Support = { level: 'refused', note: 'a process has no file system of its own' };

export default function processes(): Provider {
  return {
    name: 'process',
    options: z.object({ home: z.optional(z.string().check(z.refine(isAbsolute, 'Expected an absolute path'))) }),
    addressKeys: ['home'],
    complete: async ({ home }, env, [recorded]) => ({
      home: home ?? recorded?.home ?? join(env.HOME ?? homedir(), '.pctl-process'),
    }),
    describe: ({ home }) => `processes in ${home}`,
    support: {
      command: honoured,
      env: honoured,
      replicas: honoured,
      health: honoured,
      job: honoured,
      'mount.own': { level: 'honoured', note: 'a volume at /data is ./data in the working folder' },
      build: refused,
      'mount.named': refused,
      'mount.anonymous': refused,
      'mount.project': refused,
      'mount.inline': refused,
      'mount.host': refused,
    },
    validate: (services) => ({
      refusals: services.flatMap(({ name, command }) => (command?.length ? [] : `Service "${name}" needs a command`)),
    }),
    connect,
  };
}
