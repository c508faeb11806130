import type { Random } from './random';
import { APPS, DB, DB_PORT, DOMAINS, JOB, PORTS, type Service, type Stack } from './stack';

export const FIRST_STACK: Stack = {
  [DB]: { version: 'v0', replicas: 1, port: DB_PORT },
  [JOB]: { version: 'v0', replicas: 1 },
  web: { version: 'v0', replicas: 1, domain: DOMAINS[0], config: 'c0' },
  api: { version: 'v0', replicas: 1, port: PORTS[0], built: 'b0' },
};

/** Makes the changes that a user makes to a file. Each leaves it valid. */
export function editor(random: Random) {
  let serial = 0;
  const fresh = (letter: string) => `${letter}${++serial}`;
  const appsOf = (stack: Stack) => APPS.filter((name) => stack[name]);
  const anyApp = (stack: Stack): Service => stack[random.pick(appsOf(stack))];

  /** An app gets an address, gives one up, or trades with the app that has it. */
  function readdress<Key extends 'port' | 'domain'>(stack: Stack, key: Key, pool: Service[Key][]) {
    const app = anyApp(stack);
    const address = random.pick([...pool, undefined].filter((each) => each !== app[key]));
    const holder = address && Object.values(stack).find((other) => other[key] === address);
    if (holder) holder[key] = app[key];
    app[key] = address;
  }

  const edits: Record<string, (stack: Stack) => unknown> = {
    version: (stack) => Object.assign(anyApp(stack), { version: fresh('v') }),
    database: (stack) => Object.assign(stack[DB], { version: fresh('v') }),
    port: (stack) => readdress(stack, 'port', PORTS),
    domain: (stack) => readdress(stack, 'domain', DOMAINS),
    image: (stack) => Object.assign(anyApp(stack), { built: random.chance(0.8) ? fresh('b') : undefined }),
    config: (stack) => Object.assign(anyApp(stack), { config: random.chance(0.8) ? fresh('c') : undefined }),
    replicas(stack) {
      const app = anyApp(stack);
      app.replicas = random.pick([1, 2, 3].filter((count) => count !== app.replicas));
    },
    uploads(stack) {
      const app = anyApp(stack);
      app.uploads = !app.uploads;
    },
    order(stack) {
      const app = anyApp(stack);
      app.startsFirst = !app.startsFirst;
    },
    job(stack) {
      if (stack[JOB] && random.chance(0.25)) delete stack[JOB];
      else stack[JOB] = { version: fresh('v'), replicas: 1 };
    },
    service(stack) {
      const name = random.pick(appsOf(stack).length > 1 ? APPS : APPS.filter((app) => !stack[app]));
      if (stack[name]) delete stack[name];
      else stack[name] = { version: fresh('v'), replicas: 1 };
    },
  };
  const nextEdit = random.deck(Object.values(edits));
  const nextFault = random.deck(['exits', 'unhealthy', 'migration'] as const);

  return {
    /** Mends the file's fault, if it has one, and makes `count` changes. */
    edit(before: Stack, count: number): Stack {
      const stack = structuredClone(before);
      for (const service of Object.values(stack)) service.fault = undefined;
      for (let made = 0; made < count; made++) nextEdit()(stack);
      return stack;
    },

    /** Gives one service a version that cannot become ready. */
    spoil(stack: Stack): Stack {
      const fault = nextFault();
      if (fault === 'migration') return { ...stack, [JOB]: { version: fresh('v'), replicas: 1, fault: 'exits' } };
      const name = random.pick([DB, ...appsOf(stack)]);
      return { ...stack, [name]: { ...stack[name], version: fresh('v'), fault } };
    },
  };
}
