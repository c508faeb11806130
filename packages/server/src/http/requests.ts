import { isMap } from '@pctl/core/internal';
import { didYouMean } from '@pctl/core/provider';
import { VARIABLE_NAME } from '@pctl/templates';
import type { Context } from 'hono';
import type { ServerContext } from '../context';
import { CHOICES, type Changes, type Choices, SIDES } from '../data/model';
import { RequestError } from '../errors';
import { refusals } from '../refusals';

const MAX_VARIABLES = 500;

const malformed = (message: string): RequestError => new RequestError('malformed', message);

/** A label of a domain, with no "_": `{app}_{volume}` then names one app's volume alone. */
export function appName(value: unknown): string {
  if (typeof value !== 'string' || !/^[a-z0-9](?:[a-z0-9-]{0,38}[a-z0-9])?$/.test(value))
    throw malformed('The name of an app is 1 to 40 lower-case letters and digits, with "-" between them');
  if (/^pctl(-|$)/.test(value)) throw malformed('The name pctl, and those that start with "pctl-", are reserved');
  return value;
}

export function wholeNumber(value: unknown, name: string): number | undefined {
  if (value === undefined) return undefined;
  if (typeof value === 'object' || !/^\d{1,9}$/.test(String(value))) throw malformed(`${name} must be a whole number`);
  return Number(value);
}

export function queryFlag(context: Context, name: string, fallback: boolean): boolean {
  const value = context.req.query(name) ?? String(fallback);
  if (value !== 'true' && value !== 'false') throw malformed(`${name} must be true or false`);
  return value === 'true';
}

async function bytesOf({ req }: Context, most: number): Promise<Buffer> {
  const tooLarge = new RequestError('too-large', refusals.bodyTooLarge({ bytes: most }));
  if (Number(req.header('Content-Length')) > most) throw tooLarge;
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of req.raw.body?.values({ preventCancel: true }) ?? []) {
    length += chunk.length;
    if (length > most) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A JSON body. A field that is not expected is an error, so that a misspelt one is never ignored. */
export class Body {
  private constructor(readonly fields: Record<string, unknown>) {}

  static async read({ limits }: ServerContext, context: Context, expected: readonly string[]): Promise<Body> {
    const bytes = await bytesOf(context, limits.bodyBytes);
    let fields: unknown;
    try {
      fields = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes) || '{}');
    } catch {
      // Its message would quote the body.
    }
    if (!isMap(fields)) throw malformed('The body must be a JSON object, in UTF-8');
    const unknown = Object.keys(fields).find((key) => !expected.includes(key));
    if (unknown === undefined) return new Body(fields);
    const shown = unknown.slice(0, 50);
    const hint = didYouMean(shown, [...expected]) || `; there is ${expected.join(', ')}`;
    throw malformed(`Unknown field "${shown}"${hint}`);
  }

  text(name: string): string {
    const value = this.fields[name];
    if (typeof value !== 'string') throw malformed(`${name} is required, and must be text`);
    return value;
  }

  flag(name: string): boolean | undefined {
    const value = this.fields[name];
    if (value !== undefined && typeof value !== 'boolean') throw malformed(`${name} must be true or false`);
    return value;
  }

  choices(): Choices {
    const switches = Object.fromEntries(CHOICES.flatMap((name) => (this.flag(name) ? [[name, true]] : [])));
    if (this.fields.onConflict === undefined) return switches;
    const onConflict = SIDES.find((side) => side === this.fields.onConflict);
    if (!onConflict) throw malformed('onConflict must be "local" or "target"');
    return { ...switches, onConflict };
  }

  vars(): Changes {
    const vars = this.fields.vars ?? {};
    if (!isMap(vars)) throw malformed('vars must be an object of names and values');
    if (Object.keys(vars).length > MAX_VARIABLES) throw malformed(`vars can hold ${MAX_VARIABLES} variables at most`);
    const entries = Object.entries(vars).map(([name, value]) => {
      if (!VARIABLE_NAME.test(name) || name === '__proto__')
        throw malformed(`"${name.slice(0, 50)}" is not the name of a variable`);
      if (value === null) return [name, null];
      if (typeof value === 'object' || String(value).includes('\0'))
        throw malformed(`vars.${name} must be text without a NUL character, or null`);
      return [name, String(value)];
    });
    return Object.fromEntries(entries);
  }
}
