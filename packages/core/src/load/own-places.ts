import { isPctlError, type Problem, problemsError } from '../base/errors';
import { canonical, groupBy, isMap, omit, own, pick } from '../base/json';
import type { StackInput } from '../stack/schema';
import type { Source } from '../stack/source';
import { locateProblem } from '../stack/validate';
import type { TargetOptions } from './options';
import type { Providers } from './providers';
import { applyTarget } from './target-flags';

interface Choice {
  name: string;
  options: Record<string, unknown>;
}

/** By service, the provider of a stack that has yet to be validated. */
function choicesIn(stack: unknown): Map<string, Choice> {
  const services = isMap(stack) && isMap(stack.services) ? Object.entries(stack.services) : [];
  const choices = new Map<string, Choice>();
  for (const [service, written] of services) {
    const { name, options } = isMap(written) && isMap(written.provider) ? written.provider : ({} as Partial<Choice>);
    if (typeof name === 'string') choices.set(service, { name, options: isMap(options) ? options : {} });
  }
  return choices;
}

/** The options that choose a place. Of a provider that is not installed, any may. */
async function addressOf({ name, options }: Choice, providers: Providers): Promise<Record<string, unknown>> {
  const provider = await providers.find(name).catch((error: unknown) => {
    if (!isPctlError(error)) throw error;
  });
  return provider ? pick(options, provider.addressKeys ?? []) : options;
}

function refuse(problems: Problem[]): void {
  if (problems.length > 0) throw problemsError('A service would lose its own target:', problems);
}

/**
 * Gives services back the options that an environment's provider displaced. One that names another place is refused:
 * dropping that would move the service, and keeping it would reach into another environment.
 */
export async function withOwnOptions(source: Source, environment: string, providers: Providers): Promise<StackInput> {
  const services = { ...source.stack.services };
  const problems: Problem[] = [];
  for (const [service, chosen] of choicesIn(source.stack)) {
    const [displaced, written] = [own(source.displaced, service), services[service]];
    if (!displaced || !written) continue;
    const address = await addressOf(displaced, providers);
    const keys = Object.keys(address);
    if (displaced.name === chosen.name && canonical(address) === canonical(pick(chosen.options, keys))) {
      const options = { ...chosen.options, ...omit(displaced.options, keys) };
      services[service] = { ...written, provider: { name: chosen.name, options } };
    } else {
      const message = `"${service}" names a target of its own, and environment "${environment}" names another. In a file that only x-pctl.environments.${environment}.files lists, give "${service}" its provider for that environment, or write "provider: !reset null" to use the environment's`;
      problems.push({ path: `services.${service}.x-pctl.provider`, message, ...displaced.position });
    }
  }
  refuse(problems);
  return { ...source.stack, services };
}

/** Flags replace a stack's one place. Of several, they must not drop one and put its services in with the others. */
export async function refuseMergedPlaces(source: Source, target: TargetOptions, providers: Providers): Promise<void> {
  const before = choicesIn(source.stack);
  if (new Set([...before.values()].map(canonical)).size <= 1) return;
  const keyOf = async (choice: Choice): Promise<string> => canonical([choice.name, await addressOf(choice, providers)]);
  const moves: { service: string; from: string; to: string }[] = [];
  for (const [service, after] of choicesIn(applyTarget(source.stack, target)))
    moves.push({ service, from: await keyOf(before.get(service) ?? after), to: await keyOf(after) });

  const thisMachine = canonical(['docker', {}]);
  const problems = [...groupBy(moves, ({ to }) => to).values()].flatMap((group) => {
    const dropped = group.find(({ from, to }) => from !== to && from !== thisMachine);
    const other = group.find(({ from }) => from !== dropped?.from);
    if (!dropped || !other) return [];
    const message = `The file has "${dropped.service}" and "${other.service}" on different targets, and the target flags would put them on one. Leave the flags out, or give both the same provider in the file`;
    return locateProblem({ path: ['services', dropped.service, 'provider'], message }, source);
  });
  refuse(problems);
}
