import { unclosedMessage } from '@pctl/core/internal';
import { FAILSAFE_SCHEMA, load, loadAll, type Schema, type State, Type, YAMLException } from 'js-yaml';
import { type Loading, MAX_DEPTH, MAX_VALUES } from '../base/loading';
import { itemsOf, type MapNode, makeNode, type Node, type Origin, settle } from '../base/node';
import { plainScalar } from './scalar';

/** The parser's state when it has read a node. The package's own types leave these out. */
interface NodeState extends State {
  tag: string | null;
  anchor: string | null;
  anchorMap: Record<string, unknown>;
}

const TYPED_TAG = /^tag:yaml\.org,2002:(int|float|bool|null|timestamp|merge)$/;
const MERGE_TAG = 'tag:yaml.org,2002:merge';
const RUNS_ON = /^["'][^\s,:\]}]/;
const MAX_MENDED_CHARACTERS = 4_000_000;

let schema: Schema | undefined;

/** Every scalar stays text and every tag is let through; `Builder` gives them Compose's meaning. */
function untypedSchema(): Schema {
  const kinds = ['scalar', 'sequence', 'mapping'] as const;
  schema ??= FAILSAFE_SCHEMA.extend(kinds.map((kind) => new Type('', { kind, multi: true })));
  return schema;
}

/** In double quotes, js-yaml loses the empty lines after a `\` that ends a line. This reads such text again. */
function withEmptyLines(source: string): string | undefined {
  const [, quoted] = (/\\\n[ \t]*\n/.test(source) && /^(?:\s|#[^\n]*\n|[&!]\S*\s)*(".*")$/s.exec(source)) || [];
  const spelt = quoted?.replace(/\\(?:\n([ \t\n]*\n)|.)/gs, (whole, empty?: string) =>
    empty ? `${'\\n'.repeat(empty.split('\n').length - 1)}\\\n` : whole,
  );
  return spelt && String(load(spelt, { schema: FAILSAFE_SCHEMA }));
}

/**
 * Makes nodes with lines out of js-yaml, which gives plain values. As each value is finished it is swapped for its
 * number here, so that the lists and maps around it come back holding numbers, keys included.
 */
class Builder {
  readonly #nodes: Node[] = [];
  readonly #mergeKeys = new Set<Node>();
  readonly #lines: number[] = [];
  /** Where each value that is still being read begins, outermost first. */
  readonly open: number[] = [];
  /** The first text in quotes that took more than one line and ended before a word: its own quote is missing. */
  runaway?: number;
  /** Where the value that was opened last begins. */
  #start = 0;
  readonly #loading: Loading;
  readonly #file: string;
  readonly #lastLineOpen: boolean;

  constructor(text: string, file: string, loading: Loading) {
    this.#loading = loading;
    this.#file = file;
    this.#lastLineOpen = text.slice(text.lastIndexOf('\n') + 1).trim() !== '';
  }

  nodeOf(id: unknown, at: Origin): Node {
    return (id !== null && this.#nodes[Number(id)]) || makeNode(at, 'null', null);
  }

  listen(event: 'open' | 'close', state: NodeState): void {
    if (event === 'open') {
      this.#lines.push(state.line + 1);
      this.#start = state.position;
      this.open.push(state.position);
      return;
    }
    const start = this.open.pop();
    if (
      state.line >= (this.#lines.at(-1) ?? 0) &&
      RUNS_ON.test(state.input.slice(state.position - 1, state.position + 1))
    )
      this.runaway ??= start;
    const at = { file: this.#file, line: this.#lines.pop() ?? 1 };
    if (state.result === null && state.tag === null && state.anchor === null) return;
    let node = this.#build(state, at);
    if (state.tag === '!reset' || state.tag === '!override') {
      node = { ...node, tag: state.tag === '!reset' ? 'reset' : 'override' };
    }
    if (state.tag === MERGE_TAG || (state.result === '<<' && state.tag === '?')) {
      this.#mergeKeys.add(node);
      // js-yaml would merge the value itself, and finds only its number.
      state.tag = '?';
    }
    state.result = this.#nodes.push(node) - 1;
    if (this.#nodes.length > MAX_VALUES) this.#loading.spend(at, this.#nodes.length);
    if (state.anchor !== null) state.anchorMap[state.anchor] = state.result;
  }

  #build(state: NodeState, at: Origin): Node {
    const { result, tag, kind } = state;
    if (typeof result === 'string') {
      if (tag === '?' || TYPED_TAG.test(tag ?? '')) return plainScalar(result, at);
      if (tag === 'tag:yaml.org,2002:binary') return makeNode(at, 'string', Buffer.from(result, 'base64').toString());
      const reread = withEmptyLines(state.input.slice(this.#start, state.position));
      if (reread) return makeNode(at, 'string', reread);
      // js-yaml ends the last line for us, which would add a line end to a block of text there.
      const padded = this.#lastLineOpen && state.position >= state.length;
      return makeNode(at, 'string', padded ? result.replace(/\n$/, '') : result);
    }
    if (result === null || typeof result === 'number') return this.nodeOf(result, at);
    if (kind === null) throw this.#loading.fatal(at, '', 'An alias cannot stand inside the value that it names');
    return this.#collection(result, at);
  }

  #collection(result: object, at: Origin): Node {
    if (!Array.isArray(result)) return this.#map(result, at);
    // `[a: b]` holds a map for which no event is sent.
    const value = result.map((id) => (id && typeof id === 'object' ? this.#map(id, at) : this.nodeOf(id, at)));
    return makeNode(at, 'list', value);
  }

  #map(result: object, at: Origin): MapNode {
    const value = new Map<string, Node>();
    let merged: Node | undefined;
    for (const [keyId, valueId] of Object.entries(result)) {
      const key = this.nodeOf(keyId, at);
      const member = { ...this.nodeOf(valueId, key), line: key.line };
      if (key.kind !== 'string') {
        this.#loading.error(key, '', 'A key must be text; put it in quotes');
      } else if (this.#mergeKeys.has(key)) {
        if (merged) this.#loading.error(key, '', '"<<" is given twice; write <<: [*first, *second]');
        merged = member;
      } else if (value.has(key.value)) {
        this.#loading.error(key, '', `"${key.value}" is already given at line ${value.get(key.value)?.line}`);
      } else value.set(key.value, member);
    }
    if (merged) this.#inherit(value, merged);
    return makeNode(at, 'map', value);
  }

  #inherit(value: Map<string, Node>, merged: Node): void {
    for (const source of merged.kind === 'list' ? merged.value : [merged]) {
      if (source.kind !== 'map') throw this.#loading.fatal(merged, '', '"<<" takes a map or a list of maps');
      this.#loading.spend(merged, source.value.size);
      // Compose passes `!reset` and `!override` on from a lone source only.
      if (source !== merged) measure(source, this.#loading);
      for (const [key, member] of (source === merged ? source : settle(source)).value) {
        if (!value.has(key)) value.set(key, member);
      }
    }
  }
}

/** Charges for a value as its aliases expand, before any other stage walks it. */
export function measure(node: Node, loading: Loading, depth = 0): void {
  loading.spend(node, 1, node.kind === 'string' ? node.value.length : 0);
  if (depth > MAX_DEPTH) throw loading.fatal(node, '', `Nested more than ${MAX_DEPTH} levels deep`);
  if (node.kind !== 'map' && node.kind !== 'list') return;
  for (const member of node.kind === 'map' ? node.value.values() : itemsOf(node)) measure(member, loading, depth + 1);
}

/** Where js-yaml stopped at a spelling that Compose accepts and YAML does not, the text with that put right. */
function mend(text: string, { reason, mark: { position } }: YAMLException): string | undefined {
  const [before, after] = [text.slice(0, position), text.slice(position)];
  // "it\'s"
  if (reason === 'unknown escape sequence' && after.startsWith("'")) return before.slice(0, -1) + after;
  // [cat, -]
  if (reason.includes('flow collection') && /^-[,\]]/.test(after)) return `${before}"-"${after.slice(1)}`;
  // |#comment
  if (reason === 'a line break is expected' && after.startsWith('#')) return `${before} ${after}`;
  // A | or > right below its key, and no further in.
  const [, keyIndent, indent] = /(?:^|\n)( *)[^\n]*: *\n( *)$/.exec(before.slice(-1000)) ?? [];
  return indent !== undefined && indent === keyIndent && /^[|>]/.test(after) ? `${before} ${after}` : undefined;
}

/** js-yaml quotes aliases and tags, and a password that starts with `*` or `!` is read as one. */
function describe({ reason }: YAMLException): string {
  if (reason.includes('maxDepth')) return `Nested more than ${MAX_DEPTH} levels deep`;
  if (reason.startsWith('unidentified alias')) return 'No anchor has this name; if it is text, put it in quotes';
  return `Not valid YAML: ${reason.replace(/(: | "| !<).*/s, '')}`;
}

/** What pasting from a page leaves in a file, where an editor does not show it or the parser's words do not fit. */
const PASTED: [RegExp, string][] = [
  [/^```/, 'Not valid YAML: a Markdown fence (```); remove it'],
  [/^ *(?:-|[\w.-]+:)?\u00a0/, 'Not valid YAML: a no-break space (U+00A0); type an ordinary space'],
];

const lineAt = (text: string, position: number): number => text.slice(0, position).split('\n').length;

/** The bracket or quote that a value starts with, past any comment, anchor and tag. */
function openerAt(text: string, start: number): number[] {
  const skipped = /\s+|#.*|[&!]\S*/y;
  let at = start;
  for (skipped.lastIndex = at; skipped.test(text); ) at = skipped.lastIndex;
  return /["'[{]/.test(text.charAt(at)) ? [at] : [];
}

/** js-yaml reports a bracket or quote that is left open where it gives up, which may be far below. */
function unclosed(text: string, { reason, mark }: YAMLException, { open, runaway }: Builder): number | undefined {
  if (runaway !== undefined) return openerAt(text, runaway)[0];
  if (!/flow collection|quoted scalar/.test(reason)) return undefined;
  const opener = open.flatMap((start) => openerAt(text, start)).findLast((at) => at < mark.position);
  if (opener === undefined || reason.startsWith('unexpected end')) return opener;
  // Further in than its first line, the list goes on and lacks a comma.
  const lines = text.split('\n', mark.line + 1).slice(lineAt(text, opener) - 1);
  const [first = 0, ...later] = lines.map((line) => line.search(/[^ ]/));
  return later.some((indent) => indent >= 0 && indent <= first) ? opener : undefined;
}

function failureOf(text: string, error: YAMLException, builder: Builder): { line: number; message: string } {
  const line = Math.min(error.mark.line + 1, lineAt(text, text.trimEnd().length));
  const near = text.split('\n', line).slice(-2);
  for (const [pattern, message] of PASTED) {
    const index = near.findIndex((each) => pattern.test(each));
    if (index >= 0) return { line: line - near.length + index + 1, message };
  }
  const opener = unclosed(text, error, builder);
  if (opener === undefined) return { line, message: describe(error) };
  return { line: lineAt(text, opener), message: `Not valid YAML: ${unclosedMessage(text.charAt(opener))}` };
}

/**
 * The documents of a file. js-yaml 4 is used since, like Compose and unlike stricter parsers, it accepts
 * quoted text and `[…]` lists whose later lines are not indented.
 */
export function readYaml(source: string, file: string, loading: Loading): Node[] {
  let text = source;
  for (let reread = 0; ; reread += text.length) {
    const builder = new Builder(text, file, loading);
    try {
      const listener = (event: 'open' | 'close', state: State): void => builder.listen(event, state as NodeState);
      const ids = loadAll(text, null, { schema: untypedSchema(), listener });
      const documents = ids.map((id) => builder.nodeOf(id, { file, line: 1 }));
      for (const document of documents) measure(document, loading);
      return documents;
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const mended = reread < MAX_MENDED_CHARACTERS && mend(text, error);
      if (!mended) {
        const { line, message } = failureOf(text, error, builder);
        throw loading.fatal({ file, line }, '', message);
      }
      text = mended;
    }
  }
}
