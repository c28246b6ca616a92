import type { ChangeItem } from '#core/api/changes.ts';
import { counted } from '#core/form/words.ts';
import { isProduction } from '#core/labels.ts';
import { isPlanned } from './items.ts';

export interface Refusals {
  /** Skipped because the edit would make them invalid. */
  invalid: ChangeItem[];
  /** Skipped for any refusal, although they could have gone before production. */
  rehearsals: ChangeItem[];
  /** Only production is left, so nothing tries the edit before it. */
  productionFirst: boolean;
}

/** The skipped items that cast doubt on the rest of a change. */
export function refusalsAmong(items: ChangeItem[]): Refusals {
  const sent = items.filter(isPlanned);
  const rehearsals = items.filter(({ refused }) => refused && !isProduction(refused.labels));
  return {
    invalid: items.filter(({ refused }) => refused?.invalid),
    rehearsals,
    productionFirst:
      rehearsals.length > 0 && sent.length > 0 && sent.every(({ plan }) => isProduction(plan.target.labels)),
  };
}

/** As a clause, for the top of the review and for the tick beside its buttons. */
export function doubtAbout({ invalid, productionFirst }: Refusals): string | undefined {
  const clauses = [
    invalid.length > 0 && `the edit is invalid for ${counted(invalid.length, 'resource')}`,
    productionFirst && 'production gets it first, untried',
  ];
  return clauses.filter(Boolean).join(', and ') || undefined;
}
