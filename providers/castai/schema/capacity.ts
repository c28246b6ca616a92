import type { Schema } from '#core/schema/types.ts';
import { choice, flag } from '../../kit/schema.ts';
import { fallbackRestore, FALLBACKS_OFF, predictionSource, PREDICTIONS_ON } from '../effects.ts';
import { count } from './parts.ts';

const whenSpot = { showWhen: { field: 'spot', is: [true] } };

const priceRoom = (title: string, option: string): Schema =>
  count(title, 'How much more than the cheapest choice it may cost.', {
    ui: { unit: '%', showWhen: { field: option, is: [true] } },
  });

/** The constraints on how machines are bought. */
export const capacity = {
  onDemand: flag('On-demand', 'With both on, each pod chooses. With both off, nodes are on-demand.'),
  spot: flag('Spot', 'Much cheaper, but can be taken back at short notice.'),
  useSpotFallbacks: flag('Fall back to on-demand', 'While no spot machine is available.', {
    ui: whenSpot,
    ...FALLBACKS_OFF,
  }),
  fallbackRestoreRateSeconds: count('Try spot again after', '', {
    ui: { unit: 'seconds', showWhen: { field: 'useSpotFallbacks', is: [true] } },
    ...fallbackRestore('/constraints/useSpotFallbacks'),
  }),
  enableSpotDiversity: flag('Spread over types', 'So that fewer nodes are taken back at once.', {
    ui: whenSpot,
  }),
  spotDiversityPriceIncreaseLimitPercent: priceRoom('Extra cost for spreading', 'enableSpotDiversity'),
  enableSpotReliability: flag('Prefer reliable types', 'Those that are taken back less often.', {
    ui: whenSpot,
  }),
  spotReliabilityPriceIncreaseLimitPercent: priceRoom('Extra cost for reliability', 'enableSpotReliability'),
  spotInterruptionPredictionsEnabled: flag(
    'Predict interruptions',
    'Moves pods before a node is taken back.',
    {
      ...PREDICTIONS_ON,
      ui: whenSpot,
    },
  ),
  spotInterruptionPredictionsType: choice(
    'Prediction source',
    '',
    {
      'interruption-predictions': "CAST AI's predictions",
      'aws-rebalance-recommendations': 'AWS recommendations (deprecated)',
    },
    {
      ui: { showWhen: { field: 'spotInterruptionPredictionsEnabled', is: [true] } },
      ...predictionSource('/constraints/spotInterruptionPredictionsEnabled'),
    },
  ),
};
