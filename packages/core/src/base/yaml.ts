import { Composer, type Document, isCollection, isNode, isScalar, Lexer, LineCounter, Parser, visit } from 'yaml';
import { own } from './json';

/** Words, marks, runs of spaces and line ends: about 150,000 lines. The parser keeps an object for each. */
const MAX_TOKENS = 1_000_000;
const MAX_MISTAKES = 5;
const CLOSERS: Record<string, string> = { '[': ']', '{': '}', '"': '"', "'": "'" };

/** The parser's own words miss the causes that come from pasting, or cannot be seen in an editor. */
const INVISIBLE_CAUSES: [RegExp, string][] = [
  [/^```/, 'The line is a Markdown fence (```); remove it'],
  [/^ *\t/, 'The line is indented with a tab; use spaces'],
  [/\u00a0/, 'The line has a no-break space; use an ordinary one'],
];

export interface YamlOptions {
  maxDepth: number;
  /** Leaves every scalar as text, and tags and `<<` as they are, for a caller that gives them its own meaning. */
  untyped?: boolean;
}

/** It quotes nothing of the text, which may hold a password. */
export interface YamlMistake {
  message: string;
  line: number;
}

export interface YamlFile {
  /** There is at least one, unless a limit is passed. Repeated keys are the caller's to find. */
  documents: Document.Parsed[];
  mistakes: YamlMistake[];
  lineAt(offset: number): number;
}

/** The parser reports a bracket or quote that is left open where it gives up, which may be far below. */
function unclosedAt(document: Document, text: string): number | undefined {
  const [first] = document.errors;
  if (!first || !/end with a|closing|Missing , |flow/i.test(first.message)) return undefined;
  let innermost: number | undefined;
  visit(document, (_key, node) => {
    if (!isNode(node) || !node.range || !(isScalar(node) || (isCollection(node) && node.flow))) return;
    const [start, end] = node.range;
    const closer = own(CLOSERS, text.charAt(start));
    const rest = text.slice(start + 1, end).trimEnd();
    if (start < first.pos[1] && closer && !rest.endsWith(closer)) innermost = start;
  });
  return innermost;
}

function mistakesIn(document: Document, text: string, lineAt: YamlFile['lineAt']): YamlMistake[] {
  const open = unclosedAt(document, text);
  if (open !== undefined) {
    const opener = text.charAt(open);
    return [{ message: `The ${opener} on this line has no closing ${CLOSERS[opener]}`, line: lineAt(open) }];
  }
  const mistakes: YamlMistake[] = [];
  for (const { message, pos } of document.errors.slice(0, MAX_MISTAKES)) {
    const line = lineAt(Math.min(pos[0], text.trimEnd().length));
    const written = text.split('\n', line).at(-1) ?? '';
    const cause = INVISIBLE_CAUSES.find(([pattern]) => pattern.test(written));
    // The parser's further errors follow from this one.
    if (cause) return [{ message: cause[1], line }];
    mistakes.push({ message: message.replace(/(?<! ): .*/s, ''), line });
  }
  return mistakes;
}

/** Parses text whose line ends are LF. It stops as soon as a limit is passed. */
export function parseYamlFile(text: string, { maxDepth, untyped }: YamlOptions): YamlFile {
  const lines = new LineCounter();
  lines.addNewLine(0);
  const lineAt = (offset: number): number => lines.linePos(offset).line;
  const parser = new Parser(lines.addNewLine);
  const stop = (message: string): YamlFile => ({
    documents: [],
    mistakes: [{ message, line: lineAt(parser.offset) }],
    lineAt,
  });

  const syntax = [];
  let tokens = 0;
  for (const token of new Lexer().lex(text)) {
    for (const finished of parser.next(token)) syntax.push(finished);
    // Besides the open lists and maps, the stack holds the document and a scalar.
    if (parser.stack.length > maxDepth + 2) return stop(`Nested deeper than ${maxDepth} levels`);
    if (++tokens > MAX_TOKENS) return stop('The file is over the limit of a million words, marks and spaces');
  }
  syntax.push(...parser.end());

  const meaning = untyped ? { schema: 'failsafe', resolveKnownTags: false, merge: false } : { merge: true };
  // The built-in check for repeated keys is quadratic.
  const composer = new Composer({ ...meaning, uniqueKeys: false, logLevel: 'silent' });
  const documents = [...composer.compose(syntax, true, text.length)];
  const faulty = documents.find(({ errors }) => errors.length > 0);
  return { documents, mistakes: faulty ? mistakesIn(faulty, text, lineAt) : [], lineAt };
}
