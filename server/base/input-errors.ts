import { z } from 'zod';

export interface InputError {
  path: PropertyKey[];
  message: string;
}

const NOUNS: Record<string, string> = {
  string: 'text (put it in quotes)',
  object: 'a map of keys',
  record: 'a map of keys',
  array: 'a list',
  boolean: 'true or false',
};

/** Plain words in place of zod's. They never repeat a value, which could be a secret. */
export const plainWords: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'invalid_type') {
    if (issue.input === null && issue.expected === 'string') return 'must be text, and has no value';
    return issue.input === undefined
      ? 'is missing: add it'
      : `must be ${NOUNS[issue.expected] ?? `a ${issue.expected}`}`;
  }
  if (issue.code === 'invalid_value') return `must be one of: ${issue.values.join(', ')}`;
  if (issue.code === 'too_small' && issue.origin === 'number')
    return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
  if (issue.code === 'too_big' && ['number', 'string'].includes(issue.origin))
    return `must be at most ${issue.maximum}${issue.origin === 'string' ? ' characters long' : ''}`;
  if (issue.code !== 'unrecognized_keys') return undefined;
  const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
  return `is not a known key: remove it${known.length > 0 ? `, or use one of ${known.join(', ')}` : ''}`;
};

export function inputErrorsOf(error: z.ZodError, under: PropertyKey[] = []): InputError[] {
  return error.issues.flatMap((issue) => {
    const path = [...under, ...issue.path];
    const paths = issue.code === 'unrecognized_keys' ? issue.keys.map((key) => [...path, key]) : [path];
    return paths.map((path) => ({ path, message: issue.message }));
  });
}

export function describeInputError({ path, message }: InputError): string {
  return path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message;
}
