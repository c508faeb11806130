import * as z from 'zod/mini';

const text = z.optional(z.string('Expected string').check(z.minLength(1, 'Must not be empty')));
const flag = z.optional(z.boolean('Expected boolean'));
const PORT = 'Expected a port number';
const port = z.optional(z.pipe(z.coerce.number(PORT), z.int(PORT).check(z.gte(1, PORT), z.lte(65535, PORT))));

export const optionsSchema = z.object({
  host: text,
  user: text,
  key: text,
  sudo: flag,
  /** Copies the project's files to the engine, as for a server, even if it is on this machine. */
  upload: flag,
  /** False: on this machine, releases keep no copies of mounted files. */
  copies: flag,
  proxy: z.optional(
    z.strictObject(
      {
        httpPort: port,
        httpsPort: port,
        /** `internal` takes certificates from Caddy's own authority. */
        tls: z.optional(z.enum(['acme', 'internal'], 'Expected acme or internal')),
        email: z.optional(
          z.string('Expected string').check(z.regex(/^[^\s@{}]+@[^\s@{}]+$/, 'Expected an email address')),
        ),
      },
      'Expected a map of httpPort, httpsPort, tls and email',
    ),
  ),
});

export const ADDRESS_KEYS = ['host', 'user', 'key', 'sudo'] as const;

type AllOptions = z.output<typeof optionsSchema>;
export type DockerAddress = Pick<AllOptions, (typeof ADDRESS_KEYS)[number]>;
export type DockerOptions = Omit<AllOptions, keyof DockerAddress>;

/** Gives each engine one address, however it was written: the state file calls this machine `local`. */
export function completeOptions({ host = 'local', user, key, sudo, ...rest }: AllOptions): AllOptions {
  return host === 'local' ? { ...rest, host } : { ...rest, host, user, key, sudo: sudo ?? false };
}
