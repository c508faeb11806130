import type { Project } from '@pctl/core';
import { diagnosticError } from '@pctl/core/provider';
import type { Mounted } from '../data/model';
import { refusals } from '../refusals';

export function mountsOf({ placed }: Project): Mounted {
  return placed.flatMap(({ service }) =>
    service.mounts.flatMap((mount): Mounted => (mount.type === 'project' ? [[mount.source, !mount.readOnly]] : [])),
  );
}

/**
 * Core refuses a mount inside a writable one, which a container could swap for a link. Containers of earlier releases
 * count too, since they run on as orphans or come back in a rollback. Returns all that the app has mounted.
 */
export function joinMounts(earlier: Mounted, wanted: Mounted): Mounted {
  const all = new Map<string, boolean>();
  for (const [source, isWritable] of [...earlier, ...wanted]) all.set(source, isWritable || (all.get(source) ?? false));
  for (const [outer] of [...all].filter(([, isWritable]) => isWritable)) {
    const inner = [...all.keys()].find(
      (source) => source !== outer && (outer === '.' || source.startsWith(`${outer}/`)),
    );
    if (inner !== undefined) throw diagnosticError(refusals.nestedMount({ inner, outer }));
  }
  return [...all];
}
