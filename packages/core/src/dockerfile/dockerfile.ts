import { posix } from 'node:path';

/** The words after each instruction of one kind, flags included. */
function instructions(dockerfile: string, name: RegExp): string[][] {
  const lines = dockerfile.replace(/\\\s*\n/g, ' ').split('\n');
  const words = lines.map((line) => line.trim().split(/\s+/));
  return words.filter(([first = '']) => name.test(first)).map(([, ...rest]) => rest);
}

function operandsOf(words: string[]): string[] {
  return words.flatMap((word) => word.split(/["[\],]+/)).filter((word) => word && !word.startsWith('--'));
}

/** The images that the Dockerfile starts from, as written. */
export function baseImages(dockerfile: string): string[] {
  return instructions(dockerfile, /^from$/i).flatMap((words) => operandsOf(words).slice(0, 1));
}

/** The sources of every `COPY` and `ADD`, from whichever stage. */
export function copiedNames(dockerfile: string): string[] {
  return instructions(dockerfile, /^(copy|add)$/i).flatMap((words) => operandsOf(words).slice(0, -1));
}

export function runsCommands(dockerfile: string): boolean {
  return instructions(dockerfile, /^run$/i).length > 0;
}

function boundSource(flag: string): string[] {
  if (!flag.startsWith('--mount=')) return [];
  const fields = flag.slice('--mount='.length).replace(/["']/g, '').split(',');
  const { type = 'bind', from, source, src } = Object.fromEntries(fields.map((field) => field.split('=')));
  return type === 'bind' && !from ? [source ?? src ?? '.'] : [];
}

/** The patterns by which the Dockerfile takes from its context. Where it cannot be read for sure, `.` is among them. */
export function contextPatterns(dockerfile: string): string[] {
  const text = dockerfile.replace(/^\s*#(?!\s*escape\s*=).*\n/gim, '');
  const copies = instructions(text, /^(copy|add)$/i).filter((words) => !words.some((word) => /^--from=/.test(word)));
  const patterns = [
    ...copies.flatMap((words) => operandsOf(words).slice(0, -1)),
    ...instructions(text, /^run$/i).flatMap((words) => words.flatMap(boundSource)),
  ];
  // Quotes and brackets may have joined what was split here. With no pattern, a base image's ONBUILD does the copying.
  const isUnsure = copies.flat().some((word) => /'|\\|[^"]\[|^\[[^"]|^"[^"]*$|^\["[^"]*$/.test(word));
  return isUnsure || patterns.length === 0 || /^#\s*escape\s*=/im.test(text) ? ['.'] : patterns;
}

function mayMatch(pattern: string, name: string): boolean {
  const literals = pattern.split(/[*?]/);
  if (literals.length === 1) return pattern === name;
  return name.startsWith(literals[0] ?? '') && name.endsWith(literals.at(-1) ?? '');
}

/** Whether a pattern may take a path of the context, or something within it. In doubt, it may. */
export function mayTake(pattern: string, path: string): boolean {
  const parts = posix.join('/', pattern).split('/').filter(Boolean);
  for (const [index, name] of path.split('/').entries()) {
    const part = parts[index];
    if (part === undefined || /\$|\*\*/.test(part)) return true;
    if (!mayMatch(part, name)) return false;
  }
  return true;
}
