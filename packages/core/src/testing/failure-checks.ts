import assert from 'node:assert/strict';
import { formatError, history, PctlError, type Provider, status } from '../index';
import { type Check, eventually, failureOf, idle, type Trial } from './trial';

const SECRET = 'never-to-be-shown';
const CRASH = { ...idle(SECRET), command: 'echo "last words $TEXT"; exit 3' };

type Around = (operation: string, proceed: () => Promise<unknown>) => Promise<unknown>;

function wrapped<Owner extends object>(owner: Owner, around: Around): Owner {
  return new Proxy(owner, {
    get(_, key: string) {
      const member: unknown = Reflect.get(owner, key);
      if (typeof member === 'object' && member && key !== 'records') return wrapped(member, around);
      if (typeof member !== 'function') return member;
      return async (...args: unknown[]) => {
        const result = await around(key, () => member.apply(owner, args));
        return key === 'apply' ? wrapped(result as object, around) : result;
      };
    },
  });
}

/** The trial's provider, with `around` wrapped about each operation of its targets and their rollouts. */
function intercepted({ subject }: Trial, around: Around): Provider[] {
  const provider = subject.provider as Provider;
  const connect: Provider['connect'] = async (context) => wrapped(await provider.connect(context), around);
  return [Object.create(provider, { connect: { value: connect } })];
}

async function assertOnFirstRelease(trial: Trial, ...services: string[]): Promise<void> {
  const options = trial.declare(Object.fromEntries(services.map((name) => [name, idle('one')])));
  await trial.assertSettled(...services);
  for (const name of services) assert.equal((await trial.look(name)).value, 'one');
  const { release, unfinished, lockedBy } = await status(options);
  assert.deepEqual({ release, unfinished, lockedBy }, { release: 1, unfinished: false, lockedBy: undefined });
}

export const failureChecks: Check[] = [
  {
    name: 'a crash reverts the whole stack and shows its last output, and a lone worker was stopped first',
    async run(trial) {
      await trial.deploy({ api: idle('one'), web: idle('one') });
      const before = await trial.look('web');
      const update = { api: idle('two'), extra: idle('two'), web: { ...CRASH, dependsOn: ['api', 'extra'] } };
      const error = await failureOf(trial.deploy(update));
      assert.match(error.output.join('\n'), /last words/);
      assert.match(error.message, /exited with status 3|keeps restarting/);
      assert.ok(!formatError(error).includes(SECRET), 'The error shows a value of the environment');
      await assertOnFirstRelease(trial, 'api', 'web');
      await eventually(async () =>
        assert.notEqual((await trial.look('web')).boot, before.boot, 'It ran twice at once'),
      );
    },
  },
  {
    name: 'a service that starts first runs on while its successor fails',
    needs: ['order', 'health'],
    async run(trial) {
      const settings = { order: 'start-first', restart: 'no' } as const;
      await trial.deploy({ web: idle('one', settings) });
      const before = await trial.look('web');
      await failureOf(trial.deploy({ web: idle('two', settings, 'exit 3') }));
      assert.deepEqual(await trial.look('web'), before, 'The old instance was stopped');
    },
  },
  {
    name: 'an exit 0 fails a service with a check, and passes one with nothing to serve',
    needs: ['health'],
    async run(trial) {
      const error = await failureOf(trial.deploy({ web: idle('one', { restart: 'no' }, 'exit 0') }));
      assert.match(error.message, /not declared as a job/);
      assert.equal((await trial.deploy({ once: { command: 'true', restart: 'no' } })).release, 1);
    },
  },
  {
    name: 'a first deploy fails when its time or its retries run out, and leaves nothing running',
    needs: ['health'],
    async run(trial) {
      const health = { command: 'false', interval: 1, retries: 600 };
      const error = await failureOf(trial.deploy({ web: idle('one', { health, timeout: 3 }) }));
      assert.equal(error.code, 'failed');
      assert.match(error.message, /not ready within 3 s/);
      const sick = await failureOf(trial.deploy({ web: idle('one', { health: { ...health, retries: 1 } }) }));
      assert.match(sick.message, /is unhealthy/);
      assert.deepEqual(await trial.states(), {});
      assert.deepEqual(await history(trial.options), []);
    },
  },
  {
    name: 'an interrupted update is reverted',
    needs: ['health'],
    async run(trial) {
      await trial.deploy({ web: idle('one') });
      const abort = new AbortController();
      const providers = intercepted(trial, (operation, proceed) => {
        if (operation === 'ready') setImmediate(() => abort.abort());
        return proceed();
      });
      const stuck = { web: idle('two', {}, 'sleep 3600 & wait') };
      const error = await failureOf(trial.deploy(stuck, { providers, signal: abort.signal }));
      assert.equal(error.code, 'interrupted');
      await assertOnFirstRelease(trial, 'web');
    },
  },
  {
    name: 'the next deploy repairs what a run left half done',
    async run(trial) {
      await trial.deploy({ web: idle('one') });
      // A target that breaks down once it has started something is left as a killed run would leave it.
      let isGone = false;
      const providers = intercepted(trial, async (operation, proceed) => {
        if (isGone && operation !== 'close') throw new PctlError('failed', 'The target has broken down');
        isGone ||= operation === 'apply';
        return proceed();
      });
      await failureOf(trial.deploy({ web: idle('two') }, { providers }));
      assert.equal((await status(trial.options)).unfinished, true);
      await trial.deploy({ web: idle('one') });
      await trial.assertSettled('web');
      assert.equal((await trial.look('web')).value, 'one');
      assert.equal((await status(trial.options)).unfinished, false);
    },
  },
];
