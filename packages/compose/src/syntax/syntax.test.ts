import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Loading } from '../base/loading';
import { Invalid } from '../base/node';
import { readDotenv, readRawEnv } from './dotenv';
import { parseShortMount } from './mounts';
import { parseShortPort } from './ports';
import { plainScalar, scalarText } from './scalar';
import { substitute } from './template';
import { formatNanoseconds, parseNanoseconds, parseSize } from './units';
import { splitWords } from './words';

const seeded = { seed: 1, numRuns: 300 };
const lookup = (name) =>
  new Map([
    ['SET', 'v'],
    ['EMPTY', ''],
  ]).get(name);
const anyText = fc.string({ unit: fc.constantFrom(...'a1 $#{}:-"\'\\\n=é(`;n') });

function dotenv(text, read = readDotenv) {
  const loading = new Loading('/', undefined);
  const into = new Map();
  read({ text, file: '.env', lookup, into }, loading);
  return {
    values: Object.fromEntries([...into].map(([name, { value }]) => [name, value])),
    problems: loading.problems,
  };
}

describe('variables', () => {
  test.each([
    ['$SET/${SET}x', 'v/vx'],
    ['${UNSET}', ''],
    ['${EMPTY-d}|${EMPTY:-d}|${UNSET-d}', '|d|d'],
    ['${EMPTY+r}|${EMPTY:+r}|${UNSET+r}|${SET:+r}', 'r|||r'],
    ['${EMPTY?no}', ''],
    ['${UNSET:-${EMPTY:-${SET}}}', 'v'],
    ['${SET:-${UNSET:?never read}}', 'v'],
    ['${UNSET:-{"a":1}}', '{"a":1}'],
    ['${SET:-{{a}}}z', 'v}z'],
    ['$$SET $1 $(date) $', '$SET $1 $(date) $'],
  ])('%s', (text, result) => expect(substitute(text, lookup)).toBe(result));

  test.each(['${', '${}', '${1}', '${SET:x}', '${SET:-a\nb}', '${EMPTY:?}'])('refuses %j', (text) => {
    expect(() => substitute(text, lookup)).toThrow(Invalid);
  });

  test('any text survives having its dollars doubled', () => {
    fc.assert(
      fc.property(anyText, (text) => substitute(text.split('$').join('$$'), lookup) === text),
      seeded,
    );
  });

  test('a value is never read again', () => {
    fc.assert(
      fc.property(anyText, (value) => substitute('${A}', () => value) === value),
      seeded,
    );
  });
});

describe('env files', () => {
  test('quotes, comments, export and earlier lines', () => {
    const text = [
      '# note',
      'export A = 1 # note',
      'B=a#b',
      "C='$A\\n'",
      'D="$A\\n\\$A" # note',
      'E="two',
      'lines"',
      'F: ${B}',
      'SET',
      'UNSET',
    ];
    expect(dotenv(text.join('\n'))).toEqual({
      values: { A: '1', B: 'a#b', C: '$A\\n', D: '1\n$A', E: 'two\nlines', F: 'a#b', SET: 'v' },
      problems: [],
    });
  });

  test('the raw format keeps everything', () => {
    expect(dotenv('A="$SET" # b\n# c\nSET', readRawEnv).values).toEqual({ A: '"$SET" # b', SET: 'v' });
  });

  test('each bad line is named by its number, and never quoted', () => {
    const { problems } = dotenv('A="x\ny"\nhunter 2\nB=${hunter\nC="hunter');
    expect(problems.map(({ line }) => line)).toEqual([3, 4, 5]);
    expect(JSON.stringify(problems)).not.toContain('hunter');
  });

  test('any value survives double quotes', () => {
    fc.assert(
      fc.property(anyText, (value) => dotenv(`A="${value.replace(/["\\$]/g, '\\$&')}"`).values.A === value),
      seeded,
    );
  });
});

describe('commands', () => {
  test.each([
    [`a 'b c' "d\\"" e\\ f ''`, { words: ['a', 'b c', 'd"', 'e f', ''] }],
    ['echo $(date -u) `id -u`', { words: ['echo', '$(date -u)', '`id -u`'] }],
    ['a && b', { words: ['a'], cutAt: '&' }],
    ['a 2>log', { words: ['a'], cutAt: '>' }],
  ])('%s', (text, result) => expect(splitWords(text)).toEqual(result));

  test.each(["a 'b", 'a (b)', 'a\\'])('refuses %s', (text) => expect(() => splitWords(text)).toThrow(Invalid));

  test('any words survive single quotes', () => {
    const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;
    fc.assert(
      fc.property(fc.array(anyText), (words) => void expect(splitWords(words.map(quote).join(' '))).toEqual({ words })),
      seeded,
    );
  });
});

describe('units and scalars', () => {
  test.each([
    ['512m', 536870912],
    ['1.5 GiB', 1610612736],
    ['256000000', 256000000],
    ['-1', -1],
    ['1Gi', undefined],
    ['', undefined],
  ])('size %j', (text, bytes) => expect(parseSize(text)).toBe(bytes));

  test.each([
    ['90s', '1m30s'],
    ['1.5h', '1h30m0s'],
    ['1d', '24h0m0s'],
    ['.5s', '500ms'],
    ['10s', '10s'],
    ['0', '0s'],
  ])('duration %s', (text, printed) => expect(formatNanoseconds(parseNanoseconds(text))).toBe(printed));

  test('a printed duration reads back', () => {
    fc.assert(
      fc.property(fc.maxSafeInteger(), (time) => parseNanoseconds(formatNanoseconds(time)) === time),
      seeded,
    );
  });

  test.each([
    ['1082:21', 'string', '1082:21'],
    ['yes', 'string', 'yes'],
    ['0755', 'int', '493'],
    ['1234567890123456789', 'int', '1234567890123456789'],
    ['1.10', 'float', '1.1'],
    ['1e6', 'float', '1e+06'],
    ['True', 'bool', 'true'],
    ['2024-01-05', 'string', '2024-01-05 00:00:00 +0000 UTC'],
    ['2024-02-30', 'string', '2024-02-30'],
  ])('unquoted %s', (written, kind, text) => {
    const node = plainScalar(written, { file: '', line: 1 });
    expect([node.kind, scalarText(node)]).toEqual([kind, text]);
  });
});

describe('short ports and mounts', () => {
  test.each([
    ['80', [{ target: '80', protocol: 'tcp' }]],
    ['[::1]:53:53/UDP', [{ host_ip: '::1', published: '53', target: '53', protocol: 'udp' }]],
    ['127.0.0.1::80', [{ host_ip: '127.0.0.1', target: '80', protocol: 'tcp' }]],
    ['8000-8009:80', [{ published: '8000-8009', target: '80', protocol: 'tcp' }]],
  ])('%s', (text, ports) => expect(parseShortPort(text)).toEqual(ports));

  test.each(['8080:', 'not-a-port', '0', '70000', '80:90-91', 'localhost:80:80', '80/http'])('refuses %s', (text) => {
    expect(() => parseShortPort(text)).toThrow(Invalid);
  });

  test('ranges pair up port by port', () => {
    const start = fc.integer({ min: 1, max: 65000 });
    const property = fc.property(start, start, fc.nat(20), (host, inner, more) => {
      const ports = parseShortPort(`${host}-${host + more}:${inner}-${inner + more}`);
      expect(ports.map(({ published, target }) => published - target)).toEqual(Array(more + 1).fill(host - inner));
    });
    fc.assert(property, seeded);
  });

  test.each([
    ['/data', { type: 'volume', target: '/data', volume: {} }],
    [
      'db:/data:ro,nocopy',
      { type: 'volume', source: 'db', target: '/data', read_only: true, volume: { nocopy: true } },
    ],
    [
      './a:/b:z,rshared',
      {
        type: 'bind',
        source: './a',
        target: '/b',
        bind: { selinux: 'z', propagation: 'rshared', create_host_path: true },
      },
    ],
    ['C:\\a:/b', { type: 'bind', source: 'C:\\a', target: '/b', bind: { create_host_path: true } }],
  ])('%s', (text, mount) => expect(parseShortMount(text)).toEqual(mount));
});
