import assert from 'node:assert/strict';
import { type Check, Trial } from './trial';

const RIVALS = 4;
const ROUNDS = 3;
const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => index + 32));

export const recordChecks: Check[] = [
  {
    name: 'a record is written and removed only at the expected version',
    async run(trial) {
      const { records } = await trial.target();
      assert.equal(await records.read('note'), undefined);
      const first = await records.write('note', 'one', undefined);
      assert.ok(first, 'The first write must succeed');
      assert.equal(await records.write('note', 'other', undefined), undefined, 'A record was created twice');
      const second = await records.write('note', 'one', first);
      assert.ok(second && second !== first, 'A write of the same value must give a new version');
      assert.equal(await records.write('note', 'other', first), undefined, 'A stale version was accepted');
      await records.remove('note', first);
      assert.deepEqual(await records.read('note'), { value: 'one', version: second });

      await records.remove('note', second);
      await records.remove('note', second);
      assert.equal(await records.write('note', 'other', second), undefined, 'A removed record was written');
      assert.deepEqual(await records.keys(), []);
      const again = await records.write('note', 'two', undefined);
      assert.equal(await records.write('note', 'other', first), undefined, 'A version outlived its record');
      assert.deepEqual(await records.read('note'), { value: 'two', version: again });
    },
  },
  {
    name: 'of several connections that write one record at once, exactly one succeeds',
    async run(trial) {
      const rivals = await Promise.all(Array.from({ length: RIVALS }, () => trial.connect()));
      const identities = await Promise.all(rivals.map((rival) => rival.identity?.()));
      assert.equal(new Set(identities).size, 1, 'Connections to one target must have one identity');
      let expected: string | undefined;
      for (let round = 0; round < ROUNDS; round++) {
        const versions = await Promise.all(
          rivals.map(({ records }, index) => records.write('race', `${round} ${index}`, expected)),
        );
        const winners = versions.flatMap((version, index) => (version ? { value: `${round} ${index}`, version } : []));
        assert.equal(winners.length, 1, `${winners.length} writers succeeded`);
        for (const { records } of rivals) assert.deepEqual(await records.read('race'), winners[0]);
        expected = winners[0]?.version;
      }
    },
  },
  {
    name: 'records take any key and value within the limits, and belong to one stack',
    async run(trial) {
      const { records } = await trial.target();
      const values = { '0': '', 'b-note': ASCII, [`${'long-'.repeat(7)}key40`]: ASCII.repeat(9400) };
      for (const [key, value] of Object.entries(values)) assert.ok(await records.write(key, value, undefined));
      await Trial.run(
        trial.subject,
        async (neighbour) => {
          assert.deepEqual(await neighbour.records(), {});
          // Joined by a dash, this stack and key would give the same name as the other's "b-note".
          assert.ok(await (await neighbour.target()).records.write('note', 'theirs', undefined));
        },
        trial,
      );
      assert.deepEqual((await records.keys()).sort(), Object.keys(values).sort());
      for (const [key, value] of Object.entries(values))
        assert.ok((await records.read(key))?.value === value, `Record "${key}" came back changed`);
    },
  },
];
