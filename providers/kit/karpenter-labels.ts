import type { OfferedLabel } from '#core/scheduling/offer.ts';
import { HOSTNAME } from '#core/scheduling/pods.ts';
import { fixedLabels } from './offer.ts';

const KARPENTERS_OWN = ['nodepool', 'capacity-type', 'registered', 'initialized'].map(
  (name) => `karpenter.sh/${name}`,
);

export const domainOf = (key: string): string => (key.includes('/') ? key.slice(0, key.indexOf('/')) : '');

/** The labels that Karpenter puts on every node of a pool. */
export const karpenterLabels = (pool: string): OfferedLabel[] =>
  fixedLabels({
    'karpenter.sh/nodepool': pool,
    'karpenter.sh/registered': 'true',
    'karpenter.sh/initialized': 'true',
  });

/** Karpenter passes over a pod that names any of these. */
export const isRestricted = (key: string): boolean =>
  key === HOSTNAME || (domainOf(key) === 'karpenter.sh' && !KARPENTERS_OWN.includes(key));
