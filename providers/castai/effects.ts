import type { Effect } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { impact } from '../kit/schema.ts';

// The constraints that act on running nodes, for a template and for its Crossplane form. All of this is assumed.

/** Any other change of such a field reaches new nodes only. */
const mayReplace = (note: string, when: Effect): Schema =>
  impact('replaces-nodes', { note, likely: true, partial: true, ...when });

const PREDICTED = 'CAST AI drains and replaces the running spot nodes that it expects to lose.';

export const PREDICTIONS_ON = mayReplace(PREDICTED, { to: [true] });

export const predictionSource = (enabled: string): Schema =>
  mayReplace(PREDICTED, { while: [{ field: enabled, is: [true] }] });

/** Unset and 0 stand for a wait of CAST AI's own, so no change is known to lengthen it. */
export const fallbackRestore = (enabled: string): Schema =>
  mayReplace('On-demand fallback nodes may be replaced by spot ones sooner.', {
    while: [{ field: enabled, is: [true] }],
  });

export const FALLBACKS_OFF = mayReplace(
  'CAST AI may replace the on-demand fallback nodes that are running.',
  {
    from: [true],
  },
);
