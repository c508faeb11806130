import { access, constants, writeFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { diagnosticError } from '@pctl/core/provider';
import type { DataFolder } from '../data/folder';
import { refusals } from '../refusals';

/**
 * Git asks this before it accepts a push, and it asks the server, over a descriptor that the backend has inherited.
 * If the server dies, the descriptor closes and the push is rejected.
 */
const HOOK = `#!/bin/sh
{
  printf 'objects %s\\n' "$GIT_QUARANTINE_PATH"
  n=0
  while [ "$n" -lt "\${GIT_PUSH_OPTION_COUNT:-0}" ]; do
    printf 'option %s\\n' "$(printenv "GIT_PUSH_OPTION_$n")"
    n=$((n + 1))
  done
  while read -r line; do printf 'update %s\\n' "$line"; done
  echo end
} >&3
while IFS= read -r line <&3; do
  case $line in
    accept) exit 0 ;;
    reject) exit 1 ;;
    *) printf '%s\\n' "\${line#say }" ;;
  esac
done
exit 1
`;

export async function installHook(folder: DataFolder): Promise<void> {
  const file = folder.at('hooks', 'pre-receive');
  await writeFile(file, HOOK, { mode: 0o700 });
  // Git would pass over the hook, and accept pushes that deploy nothing.
  await access(file, constants.X_OK).catch(() => {
    throw diagnosticError(refusals.folderNoExec({ folder: folder.path }));
  });
}

export interface Push {
  /** Where the pushed objects are until the verdict. */
  quarantine?: string;
  options: string[];
  updates: { before: string; after: string; ref: string }[];
  /** Prints in the pusher's terminal. */
  say(text: string): void;
  answer(isAccepted: boolean): void;
}

/** Waits for the hook. Undefined if git ends without calling it. */
export async function waitForHook(channel: Duplex): Promise<Push | undefined> {
  const push: Push = {
    options: [],
    updates: [],
    say(text) {
      for (const line of stripVTControlCharacters(text).split('\n'))
        channel.write(`say ${line.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, ' ')}\n`);
    },
    answer: (isAccepted) => void channel.end(isAccepted ? 'accept\n' : 'reject\n'),
  };
  channel.on('error', () => undefined);
  for await (const line of createInterface({ input: channel })) {
    const [, word, rest = ''] = /^(\w+) ?(.*)$/s.exec(line) ?? [];
    const [before = '', after = '', ref = ''] = rest.split(' ');
    if (word === 'end') return push;
    if (word === 'objects') push.quarantine ??= rest;
    if (word === 'option') push.options.push(rest);
    if (word === 'update' && /^[0-9a-f]+$/.test(after)) push.updates.push({ before, after, ref });
  }
  return undefined;
}
