import { expect, test } from 'vitest';
import { mergeLogs, readInOrder } from './merge-logs';

const at = (nanos: number) => `2026-01-01T00:00:00.${String(nanos).padStart(9, '0')}Z`;
const line = (text: string, time?: string) => ({ service: 's', instance: 'i', stream: 'stdout' as const, text, time });

async function* log(...times: number[]) {
  for (const time of times) yield line(`${time}`, at(time));
}

async function* listed(...lines: ReturnType<typeof line>[]) {
  yield* lines;
}

test.each([1, 2, 3, 4, 5])('logs come out in order of time, with one line of each held (seed %i)', async (seed) => {
  let state = seed;
  const random = (below: number) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  const lists = Array.from({ length: 1 + random(8) }, (): number[] => []);
  const all = Array.from({ length: 500 }, (_, index) => index);
  for (const time of all) lists[random(lists.length)].push(time);
  let read = 0;
  const counted = async function* (times: number[]) {
    for await (const each of log(...times)) {
      read++;
      yield each;
    }
  };
  const seen: number[] = [];
  await mergeLogs(lists.map(counted), ({ text }) => {
    expect(read - seen.length).toBeLessThanOrEqual(lists.length);
    seen.push(Number(text));
  });
  expect(seen).toEqual(all);
});

test('times compare across zones and lengths, and a line with none stays in its place', async () => {
  const seen: string[] = [];
  const logs = [
    listed(line('b', '2026-01-01T02:00:00.5+02:00'), line('c'), line('d', 'never'), line('f', '2026-01-01T00:00:02Z')),
    listed(line('a', '2026-01-01T00:00:00.499999999Z'), line('e', '2026-01-01T00:00:00.500000001Z')),
  ];
  await mergeLogs(logs, ({ text }) => seen.push(text));
  expect(seen.join('')).toBe('abcdef');
});

test("the backlogs of all targets are merged before any target's new lines", async () => {
  const seen: string[] = [];
  await readInOrder(
    [
      async ({ onBacklog, onLine }) => {
        await onBacklog([log(1, 4), log(3)]);
        await onLine(line('new'));
      },
      async ({ onBacklog }) => {
        await new Promise(setImmediate);
        await onBacklog([log(2, 5)]);
      },
      async () => undefined,
    ],
    ({ text }) => seen.push(text),
  );
  expect(seen).toEqual(['1', '2', '3', '4', '5', 'new']);
});

test('a target that stays silent does not hold up the others', async () => {
  const seen: string[] = [];
  let wake: () => void;
  const woken = new Promise<void>((resolve) => {
    wake = resolve;
  });
  await readInOrder(
    [({ onBacklog }) => onBacklog([log(2)]).then(wake), ({ onBacklog }) => woken.then(() => onBacklog([log(1)]))],
    ({ text }) => seen.push(text),
    10,
  );
  expect(seen).toEqual(['2', '1']);
});
