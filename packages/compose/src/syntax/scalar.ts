import { makeNode, type Node, type Origin } from '../base/node';

const INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|0|[1-9]\d*)$/i;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;
const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(\.\d{1,9})?(Z|[-+]\d\d:\d\d)?)?$/;

/** Compose reads an unquoted date as a time, and hands it to the container in Go's notation. */
function timestampNode(text: string, at: Origin): Node | undefined {
  const match = TIMESTAMP.exec(text);
  if (!match) return undefined;
  const [, year, month, day, separator = ' ', hour, minute, second, decimals = '', zone] = match;
  if (separator.startsWith(' ') === Boolean(zone)) return undefined;
  const two = (part = ''): string => part.padStart(2, '0');
  const date = `${year}-${two(month)}-${two(day)}`;
  const clock = `${two(hour)}:${two(minute)}:${two(second)}`;
  if (!new Date(`${date}T${clock}Z`).toJSON()?.startsWith(date)) return undefined;
  const time = clock + decimals.replace(/\.?0*$/, '');
  const offset = zone && /[1-9]/.test(zone) ? zone : undefined;
  const suffix = offset ? `${offset} ${offset}`.replaceAll(':', '') : '+0000 UTC';
  return { ...at, kind: 'string', value: `${date} ${time} ${suffix}`, timestamp: `${date}T${time}${offset ?? 'Z'}` };
}

function numberNode(text: string, at: Origin): Node | undefined {
  // A negative zero is the one whole number that Compose keeps as a float.
  const [, sign, digits] = (text !== '-0' && text.length < 80 && INTEGER.exec(text)) || [];
  if (digits) {
    const value = BigInt(digits.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1n : 1n);
    if (value >= -(2n ** 63n) && value < 2n ** 64n) return makeNode(at, 'int', value);
  }
  return FLOAT.test(text) && Number.isFinite(Number(text)) ? makeNode(at, 'float', Number(text)) : undefined;
}

/** The type that Compose gives to unquoted text: YAML 1.2's, plus `0755`, `1_000` and dates. `yes` and `1:21` are text. */
export function plainScalar(text: string, at: Origin): Node {
  if (/^(|~|null|Null|NULL)$/.test(text)) return makeNode(at, 'null', null);
  if (/^(true|True|TRUE|false|False|FALSE)$/.test(text)) return makeNode(at, 'bool', /^t/i.test(text));
  const typed = /^[-+.\d]/.test(text) && (timestampNode(text, at) ?? numberNode(text.replace(/(?<!^\.)_/g, ''), at));
  return typed || makeNode(at, 'string', text);
}

function floatText(value: number): string {
  if (Object.is(value, -0)) return '-0';
  const [, exponent] = value.toExponential().split('e');
  const plain = Number(exponent) >= -4 && Number(exponent) < 6;
  return plain ? String(value) : value.toExponential().replace(/e([-+])(\d)$/, 'e$10$2');
}

/** A scalar as it reaches a container: `1.10` is `1.1` and `1e6` is `1e+06`, as under Compose. */
export function scalarText(node: Node): string {
  return node.kind === 'float' ? floatText(node.value) : String(node.value ?? '');
}
