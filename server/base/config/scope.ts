import { z } from 'zod';
import { parseScope, SCOPE_FORM } from '../access/scopes.ts';

export const scope = z.string().transform((value, context) => {
  const parsed = parseScope(value);
  if (!parsed) context.addIssue({ code: 'custom', message: `must be ${SCOPE_FORM}` });
  return parsed ?? z.NEVER;
});
