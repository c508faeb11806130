/** A service, as far as the model cares. Each text is used once in a run, so an answer tells who gave it. */
export interface Service {
  /** The text in its environment. */
  version: string;
  replicas: number;
  port?: number;
  domain?: string;
  startsFirst?: boolean;
  /** The text in an image that is built for it. */
  built?: string;
  /** The text in a folder that it mounts read-only. */
  config?: string;
  /** It mounts a writable folder. */
  uploads?: boolean;
  fault?: 'exits' | 'unhealthy';
}

/** By name. */
export type Stack = Record<string, Service>;

/** Keeps a counter and the list of migrations in a volume. Every stack has it. */
export const DB = 'db';
/** A job, which adds its version to that list. */
export const JOB = 'migrate';
/** Depends on nothing. The other apps wait for the database and the job. */
export const WORKER = 'worker';
export const APPS = ['web', 'api', WORKER];

export const DB_PORT = 8080;
export const PORTS = [8081, 8082, 8083, 8084];
export const DOMAINS = ['a.example.com', 'b.example.com', 'c.example.com', 'd.example.com'];
export const UPLOAD = 'photo';

export function needsOf(stack: Stack, name: string): string[] {
  if (name === DB || name === WORKER) return [];
  return name !== JOB && stack[JOB] ? [DB, JOB] : [DB];
}

/** What the service answers. */
export function textOf(name: string, { version, built, config, uploads }: Service): string {
  return [name, version, built, config, uploads && UPLOAD].filter(Boolean).join(' ');
}

/** Where users reach it: published ports, as text, and domains. */
export function addressesOf({ port, domain }: Service): string[] {
  return [port, domain].flatMap((address) => (address ? String(address) : []));
}

export function faultyIn(stack: Stack): string | undefined {
  return Object.keys(stack).find((name) => stack[name].fault);
}

/** Whether two stacks say the same of a service. */
export function isSame(name: string, one: Stack, other: Stack): boolean {
  const settings = (stack: Stack) => {
    const given = Object.entries(stack[name] ?? {}).filter(([, value]) => value);
    return stack[name] && JSON.stringify([given.sort(), needsOf(stack, name)]);
  };
  return settings(one) === settings(other);
}

export function namesIn(...stacks: object[]): string[] {
  return [...new Set(stacks.flatMap((stack) => Object.keys(stack)))];
}
