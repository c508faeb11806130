import { canonical, digestOf, sha256 } from '../base/json';
import type { StackService } from './schema';

export interface FingerprintInputs {
  dockerfileMd5?: string;
  /** The id of the image, if pctl built it. */
  builtImage?: string;
  /** The digest of each mounted file or folder, by source. */
  mounted?: Record<string, string>;
}

/** The state file's `fingerprint`: the service as plugins left it, less its provider, and then its other inputs. */
export function fingerprint(
  service: StackService,
  { dockerfileMd5 = '', builtImage, mounted = {} }: FingerprintInputs = {},
): string {
  const others = builtImage || Object.keys(mounted).length > 0 ? digestOf({ builtImage, mounted }) : '';
  return sha256(canonical({ ...service, provider: undefined }) + dockerfileMd5 + others);
}
