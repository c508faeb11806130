import type * as z from 'zod/mini';
import { memoized } from '../base/concurrency';
import { PctlError } from '../base/errors';
import { canonical, isMap, omit, pick } from '../base/json';
import type { Address, Provider } from '../contract/provider';
import { quote } from '../masking/quote';
import { describeIssues, type Path, type PathProblem } from '../stack/issues';
import type { Env } from '../stack/source';
import { unknownKey } from '../stack/unknown-keys';
import { maskedProvider } from './masked-provider';
import { findModule, type ModuleContext, mainExport, requirePackage } from './modules';
import { liveEntries, type State } from './state-file';

const OURS = ['aws', 'docker', 'gcp', 'kubernetes'];

/** One place that services go to, not yet connected. */
export interface Destination {
  /** Equal for equal provider and address. */
  key: string;
  label: string;
  provider: Provider;
  address: Address;
  credentials: Record<string, unknown>;
}

export type CheckedOptions =
  | { destination: Destination; options: Record<string, unknown>; warnings: PathProblem[] }
  | { destination?: undefined; problems: PathProblem[] };

export class Providers {
  private readonly once = memoized<Provider | undefined>();
  readonly knownNames: string[];

  constructor(
    private readonly given: Provider[],
    private readonly context: ModuleContext,
    private readonly env: Env,
  ) {
    this.knownNames = [...OURS, ...given.map((provider) => provider.name)];
  }

  /** Undefined if no package has this name. One of ours that is not installed is an error. */
  find(name: string): Promise<Provider | undefined> {
    return this.once(name, async () => {
      const given = this.given.find((provider) => provider.name === name);
      if (given) return maskedProvider(given);
      const module = OURS.includes(name)
        ? await requirePackage(`@pctl/provider-${name}`, `The "${name}" provider`, this.context)
        : ((await findModule(`@pctl/provider-${name}`, this.context)) ??
          (await findModule(`pctl-provider-${name}`, this.context)));
      if (!module) return undefined;
      const factory = mainExport(module);
      const provider: unknown = typeof factory === 'function' ? factory() : undefined;
      if (isMap(provider) && typeof provider.connect === 'function')
        return maskedProvider(provider as unknown as Provider);
      throw new PctlError(
        'invalid',
        `The package of provider "${name}" must export a function that returns a provider`,
      );
    });
  }

  /** Checks a service's options, and splits them into the place and the rest. */
  async place(
    provider: Provider,
    written: Record<string, unknown>,
    at: Path = [],
    state: State = {},
  ): Promise<CheckedOptions> {
    const result = (await provider.options?.['~standard'].validate(written)) ?? { value: {} };
    if (result.issues) {
      const problems = result.issues.flatMap((issue) => {
        const path = (issue.path ?? []).map((part) => String(typeof part === 'object' ? part.key : part));
        const message = provider.masksQuotes ? issue.message : quote(issue.message);
        if (issue.message !== 'Invalid input') return { message, path: [...at, ...path] };
        // That is all that zod/mini says, unless the schema has words of its own.
        const input = path.reduce<unknown>((value, key) => Object(value)[key], written);
        return describeIssues([{ ...issue, path, input } as z.core.$ZodIssue], at);
      });
      return { problems };
    }
    const checked = result.value as Record<string, unknown>;
    const { addressKeys = [], credentialKeys = [] } = provider;
    const recorded = (): Address[] =>
      liveEntries(state).flatMap(([, entry]) => (entry.provider === provider.name ? [pick(entry, addressKeys)] : []));
    const options = (await provider.complete?.(checked, this.env, recorded())) ?? checked;
    const address = pick(options, addressKeys);
    const shape: unknown = Reflect.get(provider.options ?? {}, 'shape');
    const known = [
      ...addressKeys,
      ...credentialKeys,
      ...Object.keys(checked),
      ...Object.keys(isMap(shape) ? shape : {}),
    ];
    return {
      destination: {
        key: `${provider.name} ${canonical(address)}`,
        label: provider.describe?.(address, this.env) ?? provider.name,
        provider,
        address,
        credentials: pick(options, credentialKeys),
      },
      options: omit(options, [...addressKeys, ...credentialKeys]),
      warnings: Object.keys(omit(written, known)).map((key) => unknownKey(at, key, known)),
    };
  }
}
