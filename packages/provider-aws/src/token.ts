import { partition } from '@aws-sdk/core/client';
import { renewed } from '@pctl/provider-kubernetes';
import { SignatureV4, type SignatureV4Init } from '@smithy/signature-v4';
import type { Identity } from './account';

/** EKS takes a token for 15 minutes from its signing, unless the credentials expire sooner. */
const USE_MS = 10 * 60_000;
const MARGIN_MS = 60_000;

export interface Signing {
  sha256: NonNullable<SignatureV4Init['sha256']>;
  credentials(): Promise<Identity>;
  /** How far this machine's clock is behind that of AWS, as the client has found. */
  systemClockOffset?: number;
}

/** Gives the cluster's bearer token: a signed request for the caller's identity, which EKS passes on to STS. */
export function clusterTokens(cluster: string, region: string, signing: Signing): () => Promise<string> {
  const hostname = `sts.${region}.${partition(region).dnsSuffix}`;
  return renewed(async () => {
    const credentials = await signing.credentials();
    const signer = new SignatureV4({ service: 'sts', region, credentials, sha256: signing.sha256 });
    const offset = signing.systemClockOffset ?? 0;
    const { query } = await signer.presign(
      {
        method: 'GET',
        protocol: 'https:',
        hostname,
        path: '/',
        query: { Action: 'GetCallerIdentity', Version: '2011-06-15' },
        headers: { host: hostname, 'x-k8s-aws-id': cluster },
      },
      { expiresIn: 60, signingDate: new Date(Date.now() + offset) },
    );
    const url = `https://${hostname}/?${new URLSearchParams(query as Record<string, string>)}`;
    const expiry = credentials.expiration?.getTime() ?? Number.POSITIVE_INFINITY;
    const until = Math.min(Date.now() + USE_MS, expiry - offset - MARGIN_MS);
    return [`k8s-aws-v1.${Buffer.from(url).toString('base64url')}`, until];
  });
}
