import assert from 'node:assert/strict';
import { destroy, plan, rollback } from '../index';
import { type Check, type Draft, failureOf, idle } from './trial';

/** Writes down its start and its end. It is slow to end, so that a successor which does not wait comes in between. */
const DIARY = `trap 'sleep 1; echo "end of $TEXT" >> store/diary; exit 0' TERM; echo "$TEXT" >> store/diary`;

export const dataChecks: Check[] = [
  {
    name: 'data outlives an update and a destroy, has one writer at a time, and goes only with the volumes',
    needs: ['mount.own'],
    async run(trial) {
      const appending = (value: string): Draft =>
        idle(value, { volumes: [{ path: '/store' }], order: 'start-first' }, DIARY);
      await trial.deploy({ db: appending('one') });
      await trial.look('db');
      await trial.deploy({ db: appending('two') });
      await trial.look('db');
      const { keptVolumes } = await destroy(trial.options);
      assert.equal(keptVolumes.length, 1);
      assert.deepEqual(await trial.states(), {});

      const renamed = await plan(trial.declare({ database: appending('three') }));
      assert.match(renamed.refusals[0]?.message ?? '', /would be the empty/);
      await trial.deploy({ db: appending('three') });
      await trial.look('db');
      assert.equal(await trial.sh('db', 'cat store/diary'), 'one\nend of one\ntwo\nend of two\nthree\n');

      assert.deepEqual((await destroy({ ...trial.options, volumes: true })).deletedVolumes, keptVolumes);
      for (const { name } of keptVolumes) assert.equal(await (await trial.target()).volumes?.hasData(name), false);
    },
  },
  {
    name: 'an edit to a mounted file replaces the service, and a rollback brings the old text back',
    needs: ['mount.project'],
    async run(trial) {
      await trial.write('conf/app é.txt', 'one\r\n');
      await trial.deploy({ web: idle('one', { files: [{ source: './conf/app é.txt', path: '/conf/app.txt' }] }) });
      const before = await trial.look('web');
      await trial.write('conf/app é.txt', 'two\r\n');
      await trial.deploy();
      assert.notEqual((await trial.look('web')).boot, before.boot);
      assert.equal(await trial.sh('web', 'cat conf/app.txt'), 'two\r\n');
      await rollback(trial.options);
      assert.equal(await trial.sh('web', 'cat conf/app.txt'), 'one\r\n');
    },
  },
  {
    name: 'a job is waited for, runs once, and fails the deploy if it fails',
    needs: ['job'],
    async run(trial) {
      const withJob = (command: string): Record<string, Draft> => ({
        migrate: { command },
        web: idle('one', { dependsOn: { migrate: { condition: 'completed' } } }),
      });
      await trial.deploy(withJob('sleep 2; echo migrated'));
      const hasLogs = (await trial.target()).attach?.logs !== undefined;
      if (hasLogs) assert.deepEqual(await trial.logs({ services: ['migrate'] }), ['migrate: migrated']);
      assert.deepEqual(await trial.states(), { migrate: ['completed'], web: ['running'] });
      assert.equal((await trial.deploy()).changed, false);

      const before = await trial.look('web');
      const error = await failureOf(trial.deploy(withJob('echo no such table; exit 1')));
      assert.match(error.output.join('\n'), /no such table/);
      assert.deepEqual(await trial.look('web'), before);
      if (!hasLogs) return;
      const saved = await trial.logs({ release: 'failed' });
      assert.ok(saved.includes('migrate: no such table'), "The failed job's log was not kept");
    },
  },
];
