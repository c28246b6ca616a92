import { z } from 'zod';
import { PolicyOutcome } from '#core/api/policies.ts';
import type { Labels } from '#core/labels.ts';
import { compileCondition } from '#core/validation/cel/conditions.ts';
import { messageOf } from '../errors.ts';
import type { InputError } from '../input-errors.ts';
import { labels } from './clusters.ts';
import { scope, text, uniqueBy } from './fields.ts';

const VARIABLES = ['action', 'draft', 'old', 'resource', 'plan', 'actor'] as const;

const rule = text.transform((source, context) => {
  try {
    return compileCondition(source, VARIABLES);
  } catch (error) {
    const fault = messageOf(error).replace(/^<input>:(\d+):(\d+): (.*)/s, '$3, at $1:$2 of the rule');
    context.addIssue({ code: 'custom', message: `does not compile: ${fault}` });
    return z.NEVER;
  }
});

// An empty list would match nothing, and switch the policy off without a word.
const NOT_EMPTY = 'must not be empty: leave it out to match everything';

const policy = z.strictObject({
  name: text,
  match: z
    .strictObject({
      kinds: z.array(text).min(1, NOT_EMPTY).optional(),
      scopes: z.array(scope).min(1, NOT_EMPTY).optional(),
      labels: labels.default({}),
    })
    .prefault({}),
  rule,
  otherwise: PolicyOutcome,
  message: text,
});

export const policies = z.array(policy).superRefine(uniqueBy('name'));

export type Policy = z.output<typeof policy>;

const folded = (label: string): string =>
  label
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/\s|\.$/g, '');

/** A label that is nearly one in use would switch its policy off without a word. Any other may be for a cluster to come. */
export function misspeltLabels(all: Policy[], labelled: { labels: Labels }[]): InputError[] {
  const inUse = labelled.flatMap((each) => Object.entries(each.labels).map((pair) => pair.join(': ')));
  return all.flatMap(({ match }, index) =>
    Object.entries(match.labels).flatMap(([key, value]) => {
      const label = `${key}: ${value}`;
      const meant = inUse.includes(label)
        ? undefined
        : inUse.find((other) => folded(other) === folded(label));
      if (meant === undefined) return [];
      return {
        path: ['policies', index, 'match', 'labels', key],
        message: `matches nothing as it is spelt: write "${meant}"`,
      };
    }),
  );
}
