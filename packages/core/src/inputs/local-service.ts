import type { DesiredService } from '../contract/revision';
import type { BuildInputs } from './build-inputs';
import type { Manifest } from './manifest';

/** A desired service, with what was read of its files on this machine. */
export interface LocalService extends DesiredService {
  build?: BuildInputs;
  /** See `keepNarrowDigests`. */
  hasNarrowDigest?: boolean;
  /** The services whose images this one's build starts from. */
  bases: string[];
  /** By digest: what the build digest, and each mount's, was made from. */
  manifests: Map<string, Manifest>;
}
