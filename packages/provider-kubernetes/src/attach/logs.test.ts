import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { Api } from '../api/api';
import { Scope } from '../cluster/scope';
import { streamLogs } from './logs';

const at = (second: number) => `2026-01-01T00:00:0${second}.000000001Z`;

/** Reads the logs of one pod, whose node gives these answers in turn, until there are `enough` lines. */
async function logsOf(status: object, answers: (string | AsyncIterable<string>)[], request: object, enough = 0) {
  const pod = {
    metadata: { name: 'p', labels: { 'pctl-service': 'shop-web' } },
    spec: { containers: [{ name: 'c' }] },
    status: { containerStatuses: [{ name: 'c', containerID: 'id', state: { running: {} }, ...status }] },
  };
  const asked = [];
  const stream = async ({ query }) => Readable.from(answers[asked.push(query) - 1], { objectMode: false });
  const api = Object.assign(new Api({ stream }, 'ns'), { list: async () => [pod] });
  const scope = new Scope(api, { stack: 'shop' }, {});
  const [done, lines] = [new AbortController(), []];
  const onLine = ({ text, time }) => lines.push([time, text]) === enough && done.abort('enough');
  const onBacklog = async ([log]) => {
    for await (const line of log) onLine(line);
  };
  await streamLogs(scope, { services: ['web'], signal: done.signal, onLine, onBacklog, ...request }).catch((error) =>
    expect(error).toBe('enough'),
  );
  return { lines, asked };
}

async function* cut() {
  yield `${at(1)} one\n${at(2)} \n${at(3)} three\r\n`;
  await new Promise(setImmediate);
  throw Object.assign(new Error('aborted'), { code: 'ECONNRESET' });
}

test('following goes on after the backlog and after a cut, with no line lost or repeated', async () => {
  const answers = [`${at(1)} one\n`, cut(), `${at(3)} three\n${at(4)} four\n`];
  const { lines, asked } = await logsOf({}, answers, { follow: true, tail: 3 }, 4);
  expect(lines).toEqual(['one', '', 'three', 'four'].map((text, index) => [at(index + 1), text]));
  expect(asked.map(({ sinceTime }) => sinceTime)).toEqual([undefined, at(1), at(3)]);
});

test("with no backlog wanted, following begins after the last line, whatever this machine's clock says", async () => {
  const answers = [`${at(1)} old\n`, `${at(1)} old\n${at(2)} new\n`];
  expect((await logsOf({}, answers, { follow: true, tail: 0 }, 1)).lines).toEqual([[at(2), 'new']]);
});

test.each([
  [undefined, ['up', 'crash', 'up again']],
  [2, ['crash', 'up again']],
])('a container that was restarted shows why, with a tail of %s', async (tail, texts) => {
  const answers = [`${at(1)} up\n${at(2)} crash\n`, `${at(3)} up again\n`];
  const { lines, asked } = await logsOf({ lastState: { terminated: {} } }, answers, { tail });
  expect([lines.map(([, text]) => text), asked[0].previous]).toEqual([texts, 'true']);
});
