import assert from 'node:assert/strict';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { destroy, history, plan, rollback, type Step, status, type Work } from '../index';
import { allEnded } from '../provider';
import { type Check, type Draft, eventually, failureOf, idle, Trial } from './trial';

const AWKWARD = 'é "a" \'b\' $HOME $(TEXT) $$ `c` \\n\nsecond line ';

function actions({ steps }: { steps: Step[] }): Record<string, string> {
  return Object.fromEntries(steps.map(({ service, action }) => [service, action]));
}

function quiet(): Work {
  const ignore = (): void => undefined;
  return { signal: new AbortController().signal, progress: ignore, started: ignore, warn: ignore, note: ignore };
}

export const deployChecks: Check[] = [
  {
    name: 'a plan changes nothing, a deploy runs the stack, and a second one writes nothing',
    async run(trial) {
      assert.deepEqual(actions(await plan(trial.declare({ web: idle(AWKWARD) }))), { web: 'create' });
      await trial.assertGone();
      assert.equal((await trial.deploy()).release, 1);
      const [before, records] = [await trial.look('web'), await trial.records()];
      assert.equal(before.value, AWKWARD);
      const [web] = (await status(trial.options)).services;
      assert.deepEqual([web?.state, web?.replicas, web?.drift], ['running', { ready: 1, wanted: 1 }, []]);

      await rm(join(trial.cwd, `pctl.${trial.name}.json`));
      assert.deepEqual(actions(await trial.deploy()), { web: 'none' });
      assert.deepEqual([await trial.look('web'), await trial.records()], [before, records]);

      assert.deepEqual((await destroy(trial.options)).destroyed, ['web']);
      await trial.assertGone();
      assert.deepEqual((await destroy(trial.options)).destroyed, []);
    },
  },
  {
    name: 'an update touches only what changed, and a rollback undoes it',
    async run(trial) {
      const first = { web: idle('one'), same: idle('same'), old: idle('old') };
      await trial.deploy(first);
      const same = await trial.look('same');
      const update = await trial.deploy({ web: idle('two'), same: first.same });
      assert.deepEqual(actions(update), { web: 'replace', same: 'none', old: 'remove' });
      await trial.assertSettled('web', 'same');
      assert.equal((await trial.look('web')).value, 'two');

      await rollback(trial.options);
      const [live] = await history(trial.declare(first));
      assert.deepEqual([live?.number, live?.restores], [3, 1]);
      await trial.assertSettled('web', 'same', 'old');
      assert.equal((await trial.look('web')).value, 'one');
      assert.deepEqual(await trial.look('same'), same);
    },
  },
  {
    name: 'a removed service is repaired, and force replaces an unchanged one',
    async run(trial) {
      await trial.deploy({ web: idle('one'), worker: idle('one') });
      const before = await trial.look('worker');
      const target = await trial.target();
      await target.remove('web', quiet());
      await target.remove('web', quiet());
      assert.deepEqual(actions(await plan(trial.options)), { web: 'repair', worker: 'none' });
      await trial.deploy(undefined, { force: true, services: ['worker'] });
      assert.notEqual((await trial.look('worker')).boot, before.boot);
      await trial.deploy();
      await trial.assertSettled('web', 'worker');
    },
  },
  {
    name: 'a change of the replica count keeps the instances that run',
    needs: ['replicas'],
    async run(trial) {
      const scaled = async (replica: number): Promise<string[]> => {
        await trial.deploy({ web: idle('one', { scale: { replica } }) });
        await eventually(async () =>
          assert.deepEqual((await trial.states()).web ?? [], Array(replica).fill('running')),
        );
        const [web] = (await status(trial.options)).services;
        return web?.instances.map(({ name }) => name) ?? [];
      };
      const [two, three] = [await scaled(2), await scaled(3)];
      assert.deepEqual(three.filter((name) => two.includes(name)).sort(), two.sort());
      await scaled(0);
      assert.equal((await trial.deploy()).changed, false);
    },
  },
  {
    name: 'a service is ready only once its health check passes',
    needs: ['health'],
    async run(trial) {
      await trial.deploy({ web: idle('one', {}, 'sleep 4') });
      await trial.sh('web', 'test -s boot');
    },
  },
  {
    name: 'a service reaches another by its name, and an update that loses the port is reverted',
    needs: ['expose', 'health'],
    async run(trial) {
      const serve = 'mkdir -p site; printf %s "$TEXT" > site/index.html; httpd -h site -p';
      const servingOn = (port: number): Record<string, Draft> => ({
        api: idle('from api', { expose: [8080] }, `${serve} ${port}`),
        web: idle('one', { dependsOn: ['api'] }),
      });
      const isReached = async (): Promise<void> =>
        assert.equal(await trial.sh('web', 'timeout 5 wget -qO- api:8080'), 'from api');
      await trial.deploy(servingOn(8080));
      await eventually(isReached);
      assert.match((await failureOf(trial.deploy(servingOn(9090)))).message, /does not listen on port 8080/);
      await eventually(isReached);
    },
  },
  {
    name: 'an image is built when its inputs change, and a rollback needs no build',
    needs: ['build'],
    async run(trial) {
      const { image = 'busybox', registry } = trial.subject;
      await trial.write('Dockerfile', `FROM ${image}\nCOPY built /built\n`);
      await trial.write('built', `${trial.name} one`);
      await trial.deploy({ web: idle('one', { image: './Dockerfile', registry: registry?.(trial.name) }) });
      await trial.assertSettled('web');
      await trial.write('built', `${trial.name} two`);
      assert.deepEqual(actions(await trial.deploy()), { web: 'replace' });
      assert.equal(await trial.sh('web', 'cat built'), `${trial.name} two`);
      await rm(join(trial.cwd, 'built'));
      await rollback(trial.options);
      assert.equal(await trial.sh('web', 'cat built'), `${trial.name} one`);
    },
  },
  {
    name: 'two deploys at once make one release, and a stack beside it is left alone',
    async run(trial) {
      const results = await allEnded([trial.deploy(), trial.deploy()]);
      assert.deepEqual(results.map(({ changed, release }) => `${release} ${changed}`).sort(), ['1 false', '1 true']);
      const before = await trial.look('web');
      await Trial.run(
        trial.subject,
        async (neighbour) => {
          await neighbour.deploy({ api: idle('theirs') });
          await neighbour.assertSettled('api');
          await trial.assertSettled('web');
        },
        trial,
      );
      assert.deepEqual(await trial.look('web'), before);
    },
  },
];
