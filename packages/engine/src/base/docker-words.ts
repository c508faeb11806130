/**
 * Every match on what Docker says. These are the failures that no status tells apart: the engine answers 500 to them,
 * or reports them within a stream that began with 200, or they are the output of the `docker` command.
 */
export const dockerWords = {
  noSpace: /no space left on device|disk quota exceeded/i,
  /** Captures the port. */
  portInUse:
    /^(?=.*already (?:allocated|in use)).*?(?:Bind for|listen \w+|host port(?: for)?) (?:\[.*?\]|[\d.]*|::):(\d+)/s,
  staleTask: /^task \w+: already exists/,
  noAddressRange: /non-overlapping|fully subnetted/,
  notInRegistry: /manifest unknown|name unknown|manifest for \S+ not found|not known to registry|: not found$/i,
  notOnEngine: /does not exist locally|no such image|tag does not exist/i,
  accessDenied: /denied|unauthorized|forbidden|authentication required|no basic auth|insufficient.scope/i,
  otherPlatform: /no matching manifest|no match for platform|does not match the specified platform/i,
  rateLimited: /toomanyrequests|rate limit/i,
  unpackFailed: /^Error unpacking/,
  noCredentials: /credentials not found/,
  notRunning: /daemon (is )?running|dial unix/,
  noBuildx: /buildx component is missing/,
  /** Captures the flag. */
  unknownFlag: /^unknown flag: (\S+)/m,
};
