import type { Provider } from '../contract/provider';
import { isPctlError, PctlError } from '../errors';
import { isMap } from '../json';
import { quote } from '../quote';

/** The callbacks through which a provider speaks, and the results that hold its sentences. */
const CALLBACKS = ['progress', 'note', 'warn', 'report'];
const SENTENCES = ['warnings', 'refusals', 'notes'];

function withMaskedCallbacks(argument: unknown): unknown {
  if (!isMap(argument)) return argument;
  const masked = CALLBACKS.flatMap((name) => {
    const callback = argument[name];
    return typeof callback === 'function' ? [[name, (text: string) => callback(quote(text))]] : [];
  });
  return masked.length > 0 ? { ...argument, ...Object.fromEntries(masked) } : argument;
}

function withMaskedSentences(result: unknown): unknown {
  if (!isMap(result)) return result;
  const masked = SENTENCES.flatMap((name) => {
    const sentences = result[name];
    return Array.isArray(sentences) ? [[name, sentences.map(quote)]] : [];
  });
  return masked.length > 0 ? { ...result, ...Object.fromEntries(masked) } : result;
}

/** Other errors are masked whole in any case, and keep their kind, such as `AbortError`. */
function throwMasked(error: unknown): never {
  if (!isPctlError(error)) throw error;
  throw new PctlError(error.code, quote(error.message), {
    problems: error.problems.map((problem) => ({ ...problem, message: quote(problem.message) })),
    output: error.output,
    aftermath: error.aftermath.map(quote),
    cause: error,
  });
}

function masking<Owner extends object>(owner: Owner): Owner {
  const memberOf = (key: string | symbol): unknown => {
    const member: unknown = Reflect.get(owner, key);
    if (key === 'records') return masking(member as object);
    if (typeof member !== 'function') return member;
    const onResult = key === 'connect' ? masking : withMaskedSentences;
    return (...args: unknown[]) => {
      try {
        const result = member.apply(owner, args.map(withMaskedCallbacks));
        return result instanceof Promise ? result.then(onResult, throwMasked) : onResult(result);
      } catch (error) {
        return throwMasked(error);
      }
    };
  };
  // A proxy of the owner itself could not replace the members of a frozen one.
  return new Proxy({} as Owner, { get: (_, key) => memberOf(key), has: (_, key) => key in owner });
}

/** Unless a provider masks what it quotes, its words cannot be told from those of its target, and all are masked. */
export function maskedProvider(provider: Provider): Provider {
  return provider.masksQuotes ? provider : masking(provider);
}
