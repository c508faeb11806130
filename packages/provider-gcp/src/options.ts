import type { Address } from '@pctl/core/provider';
import { serviceOptions } from '@pctl/provider-kubernetes';
import * as z from 'zod/mini';

/** These become parts of a URL's path. */
const matching = (pattern: RegExp, example: string) =>
  z.optional(z.string(`Expected ${example}`).check(z.regex(pattern, `Expected ${example}`)));

const location = matching(/^[a-z]+-[a-z]+\d+(-[a-z\d]+)*$/, 'a zone or a region, such as us-central1-a or us-central1');

export const optionsSchema = z
  .object({
    project: matching(/^([a-z\d][a-z\d.-]*:)?[a-z\d][a-z\d-]*$/, "a project's ID, such as shop-prod"),
    zone: location,
    region: location,
    cluster: matching(/^[a-z][a-z\d-]{0,39}$/, "a cluster's name, such as prod"),
    ...serviceOptions,
  })
  .check(
    z.refine(({ zone, region }) => !zone || !region, { path: ['region'], message: 'Give zone or region, not both' }),
  );

export interface ClusterAddress {
  project: string;
  /** A region, for a regional cluster. */
  zone: string;
  cluster: string;
}

export async function completeOptions({ region, ...options }: Address): Promise<Address> {
  return { ...options, zone: options.zone ?? region };
}
