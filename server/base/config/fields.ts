import { z } from 'zod';
import { parseScope, SCOPE_FORM } from '../access/scopes.ts';

export const scope = z.string().transform((value, context) => {
  const parsed = parseScope(value);
  if (!parsed) context.addIssue({ code: 'custom', message: `must be ${SCOPE_FORM}` });
  return parsed ?? z.NEVER;
});

export const text = z.string().min(1, 'must not be empty');

/** For a list whose items are told apart by `key`. */
export const uniqueBy =
  <Key extends string>(key: Key) =>
  (items: Record<Key, string>[], context: z.RefinementCtx): void =>
    items.forEach((item, index) => {
      if (items.findIndex((other) => other[key] === item[key]) === index) return;
      const message = `"${item[key]}" is used twice: choose another`;
      context.addIssue({ code: 'custom', path: [index, key], message });
    });
