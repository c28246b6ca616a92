import { z } from 'zod';

export const PolicyOutcome = z.enum(['warn', 'approval', 'deny']);
export type PolicyOutcome = z.infer<typeof PolicyOutcome>;

export const BrokenPolicy = z
  .object({
    name: z.string(),
    outcome: PolicyOutcome,
    message: z.string(),
    reason: z
      .string()
      .optional()
      .describe('Why it counts as broken, when the rule could not be evaluated or may not apply'),
  })
  .meta({ id: 'BrokenPolicy' });
export type BrokenPolicy = z.infer<typeof BrokenPolicy>;

export const PolicyCheck = z
  .object({ policies: z.array(BrokenPolicy).describe('The rules that the draft breaks') })
  .meta({ id: 'PolicyCheck' });
export type PolicyCheck = z.infer<typeof PolicyCheck>;
