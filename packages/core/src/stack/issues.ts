import type * as z from 'zod/mini';
import type { Diagnostic } from '../base/diagnostics';

export type Path = (string | number)[];

export interface PathProblem extends Partial<Diagnostic> {
  path: Path;
  message: string;
  /** A required key is absent. */
  isMissing?: boolean;
}

const TYPE_NAMES: Record<string, string> = { int: 'integer', record: 'object', tuple: 'array' };

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

/** The types that an issue asks for, if it rejects the value for its type alone. */
function expectedBy(issue: z.core.$ZodIssue): string | undefined {
  if (issue.path.length > 0) return undefined;
  if (issue.code === 'invalid_value') return issue.values.join(' or ');
  if (issue.code !== 'invalid_type' || issue.expected === 'int') return undefined;
  return TYPE_NAMES[issue.expected] ?? issue.expected;
}

function mismatch(expected: string, input: unknown): string {
  return input === undefined ? 'Required' : `Expected ${expected}, received ${typeOf(input)}`;
}

function reasonOf(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return mismatch(TYPE_NAMES[issue.expected] ?? issue.expected, issue.input);
    case 'invalid_value':
      return `Expected ${issue.values.join(' or ')}`;
    case 'invalid_key':
      return issue.issues[0]?.message ?? issue.message;
    case 'too_small':
      if (issue.origin === 'string') return issue.message;
      return issue.origin === 'array'
        ? `Expected at least ${issue.minimum} items`
        : `Must be at least ${issue.minimum}`;
    case 'too_big':
      return issue.origin === 'array' ? `Expected at most ${issue.maximum} items` : `Must be at most ${issue.maximum}`;
    default:
      return issue.message;
  }
}

function unitAdvice({ code, input }: z.core.$ZodIssue, path: Path): string {
  const isSize = code === 'invalid_type' && path.slice(-2).join('.') === 'scale.memory';
  return isSize && typeof input === 'number' ? '; add a unit, as in 512Mi' : '';
}

/** Words zod's issues for users. They name types and never values, which may be secret. */
export function describeIssues(issues: readonly z.core.$ZodIssue[], parent: Path = []): PathProblem[] {
  return issues.flatMap((issue) => {
    const path = [...parent, ...(issue.path as Path)];
    const isMissing = issue.input === undefined;
    if (issue.code !== 'invalid_union') return { path, isMissing, message: reasonOf(issue) + unitAdvice(issue, path) };
    // Of a union's forms, the one meant is the one whose type the value has.
    const meant = issue.errors.find((form) => !form.some(expectedBy));
    if (meant) return describeIssues(meant, path);
    const types = new Set(issue.errors.flatMap((form) => form.flatMap((inner) => expectedBy(inner) ?? [])));
    const expected = types.has('number') && !types.has('string') ? 'number' : [...types].join(' or ');
    return { path, isMissing, message: mismatch(expected, issue.input) };
  });
}
