import { catalogue } from '@pctl/core/provider';

/** How a service has drifted. An `object` is written `Kind/name`. */
export const reasons = catalogue('kubernetes', {
  objectEdited: ({ object }: { object: string }) => `${object} was changed by hand`,
  objectMissing: ({ object }: { object: string }) => `${object} is missing`,
  addressChanged: ({ host }: { host: string }) => `the address of ${host} changed`,
  claimDeleted: ({ object }: { object: string }) => `${object} was deleted, and its data goes when the pod stops`,
  keepsFinishing: () => 'exits with status 0, and is started again; declare it with job: true',
});
