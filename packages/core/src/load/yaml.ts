import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml';
import { messageOf, problemsError } from '../base/errors';
import { own } from '../base/json';
import type { Source } from '../stack/source';

const MAX_DEPTH = 64;
const MAX_ALIASES = 10_000;

/** A number or boolean whose text would be lost by reading it: `1.10`, `0755`, `True`. */
export class Written {
  constructor(
    readonly value: number | boolean,
    readonly text: string,
  ) {}
}

export interface ParsedYaml {
  value: unknown;
  locate: Source['locate'];
}

function offsetOf(document: Document, path: readonly (string | number)[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const part of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === String(part))
      : undefined;
    const found = isSeq(node) ? node.items[Number(part)] : pair?.key;
    if (!isNode(found)) break;
    offset = found.range?.[0] ?? offset;
    node = pair ? pair.value : found;
  }
  return offset;
}

/** The parser's own words miss the causes that come from pasting, or cannot be seen in an editor. */
function invisibleCause(line = ''): string | undefined {
  if (line.startsWith('```')) return 'The line is a Markdown fence (```); remove it';
  if (/^ *\t/.test(line)) return 'The line is indented with a tab; use spaces';
  return line.includes('\u00a0') ? 'The line has a no-break space; use an ordinary one' : undefined;
}

const CLOSERS: Record<string, string> = { '[': ']', '{': '}', '"': '"', "'": "'" };

export function unclosedMessage(opener: string): string {
  return `The ${opener} on this line has no closing ${CLOSERS[opener]}`;
}

/** The parser reports a bracket or quote that is left open where it gives up, which may be far below. */
function unclosedAt(document: Document, text: string, stop: number): number | undefined {
  let found: number | undefined;
  visit(document, (_key, node) => {
    if (!isNode(node) || !node.range || !(isScalar(node) || (isCollection(node) && node.flow))) return;
    const [start, end] = node.range;
    const closer = own(CLOSERS, text.charAt(start));
    if (
      start < stop &&
      closer &&
      !text
        .slice(start + 1, end)
        .trimEnd()
        .endsWith(closer)
    )
      found = start;
  });
  return found;
}

export function parseYaml(saved: string, file: string): ParsedYaml {
  const text = saved.replace(/\r\n?/g, '\n');
  const lines = new LineCounter();
  const lineAt = (offset: number): number => lines.linePos(offset).line;
  const heading = 'Cannot read the stack file:';
  // Pretty errors would quote the line, which may hold a password. The built-in check for repeated keys is quadratic.
  const document = parseDocument(text, {
    merge: true,
    lineCounter: lines,
    prettyErrors: false,
    uniqueKeys: false,
    logLevel: 'silent',
  });
  const [first] = document.errors;
  const isShallow = document.errors.every(({ code }) => code !== 'RESOURCE_EXHAUSTION');
  const mayBeOpen = first && isShallow && /end with a|closing|Missing , |flow/i.test(first.message);
  const open = mayBeOpen ? unclosedAt(document, text, first.pos[1]) : undefined;
  if (open !== undefined)
    throw problemsError(heading, [{ message: unclosedMessage(text.charAt(open)), file, line: lineAt(open) }]);
  const problems = document.errors.slice(0, 5).map(({ code, message, pos }) => {
    const line = lineAt(Math.min(pos[0], text.trimEnd().length));
    const reason =
      code === 'RESOURCE_EXHAUSTION' ? `Nested deeper than ${MAX_DEPTH} levels` : message.replace(/: .*/s, '');
    const cause = invisibleCause(text.split('\n', line).at(-1));
    // The parser's further errors follow from this one.
    if (cause) throw problemsError(heading, [{ message: cause, file, line }]);
    return { message: reason, file, line };
  });
  if (!document.contents) problems.push({ message: 'The file is empty', file, line: 1 });
  if (problems.length > 0) throw problemsError(heading, problems);

  visit(document, (key, node, ancestors) => {
    const refuse = (message: string, at: unknown): never => {
      throw problemsError(heading, [{ message, file, line: lineAt((isNode(at) && at.range?.[0]) || 0) }]);
    };
    if (ancestors.length > 2 * MAX_DEPTH) refuse(`Nested deeper than ${MAX_DEPTH} levels`, node);
    if (isMap(node)) {
      const keys = new Set<string>();
      for (const { key: name } of node.items) {
        if (!isScalar(name) || typeof name.value === 'symbol') continue;
        if (keys.has(String(name.value))) refuse(`The key "${name.value}" appears twice`, name);
        keys.add(String(name.value));
      }
    }
    if (key === 'key' || !isScalar(node) || node.source === undefined) return;
    const { value, source } = node;
    if ((typeof value === 'number' || typeof value === 'boolean') && String(value) !== source)
      node.value = new Written(value, source);
  });

  try {
    const value: unknown = document.toJS({ maxAliasCount: MAX_ALIASES });
    return { value, locate: (path) => ({ file, line: lineAt(offsetOf(document, path)) }) };
  } catch (error) {
    throw problemsError(heading, [{ message: messageOf(error), file }]);
  }
}
