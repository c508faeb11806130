import { EventEmitter } from 'node:events';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { demuxStream } from './demux';

function split(bytes: Buffer, chunkSize: number): string[] {
  const [source, outputs] = [new EventEmitter(), ['', '']];
  const [stdout, stderr] = [0, 1].map((index) => ({ write: (chunk) => (outputs[index] += chunk) }));
  demuxStream(source, stdout, stderr);
  for (let at = 0; at < bytes.length; at += chunkSize) source.emit('data', bytes.subarray(at, at + chunkSize));
  return outputs;
}

test('frames reach their own stream, wherever the chunks end', () => {
  const frames = fc.array(fc.tuple(fc.constantFrom(1, 2), fc.string()));
  const property = fc.property(frames, fc.integer({ min: 1, max: 40 }), (sent, chunkSize) => {
    const bytes = sent.flatMap(([stream, text]) => [stream, 0, 0, 0, 0, 0, 0, text.length, ...Buffer.from(text)]);
    const textOf = (wanted) => sent.flatMap(([stream, text]) => (stream === wanted ? text : [])).join('');
    expect(split(Buffer.from(bytes), chunkSize)).toEqual([textOf(1), textOf(2)]);
  });
  fc.assert(property, { seed: 1 });
});

test('output without frames goes to standard output', () => {
  expect(split(Buffer.from('a terminal sends plain text'), 3)).toEqual(['a terminal sends plain text', '']);
});
