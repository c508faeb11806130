import { expect, test } from 'vitest';
import { framedMessages, LineJoiner, terminalMessages } from './log-lines';

const at = (index: number) => `2026-01-01T00:00:00.${String(index).padStart(9, '0')}Z`;

function randomOf(seed: number) {
  let state = seed;
  return (below: number) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

/** As the engine stores a line: in parts of 16 KiB, each with the line's time. */
function stored({ stream, text, time }, terminal: boolean): Buffer[] {
  const bytes = Buffer.from(`${text}${terminal ? '\r\n' : '\n'}`);
  const parts = [];
  for (let from = 0; from < bytes.length; from += 16384) {
    const message = Buffer.concat([Buffer.from(`${time} `), bytes.subarray(from, from + 16384)]);
    const header = Buffer.from([stream === 'stdout' ? 1 : 2, 0, 0, 0, 0, 0, 0, 0]);
    header.writeUInt32BE(message.length, 4);
    parts.push(...(terminal ? [message] : [header, message]));
  }
  return parts;
}

async function read(parts: Buffer[], terminal: boolean, size: () => number) {
  async function* chunks() {
    for (let rest = Buffer.concat(parts); rest.length > 0; ) {
      const chunk = rest.subarray(0, size());
      rest = rest.subarray(chunk.length);
      yield chunk;
    }
  }
  const joiner = new LineJoiner();
  const entries = [];
  for await (const message of (terminal ? terminalMessages : framedMessages)(chunks()))
    entries.push(...joiner.add(message));
  return [...entries, ...joiner.end()];
}

test.each([1, 2, 3, 4, 5, 6])('lines come back whole and in order, however they are cut (seed %i)', async (seed) => {
  const random = randomOf(seed);
  const terminal = seed % 2 === 0;
  const lines = Array.from({ length: 60 }, (_, index) => ({
    stream: terminal || random(2) ? 'stdout' : 'stderr',
    text: ['', 'é€', `${at(999)} its own time`, 'x'.repeat(16384), '€'.repeat(random(20_000))][random(5)],
    time: at(index),
  }));
  const parts = lines.flatMap((line) => stored(line, terminal));
  expect(await read(parts, terminal, () => 1 + random(random(2) ? 9 : 40_000))).toEqual(lines);
});

test.each([false, true])('a line with no end comes in pieces (terminal: %s)', async (terminal) => {
  const text = 'x'.repeat(3_000_000);
  const entries = await read(stored({ stream: 'stdout', text, time: at(1) }, terminal), terminal, () => 65_536);
  expect(Math.max(...entries.map((entry) => entry.text.length))).toBeLessThan(1_200_000);
  expect(entries.map((entry) => entry.text).join('').length).toBe(text.length);
});
