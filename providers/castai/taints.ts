import type { Schema } from '#core/schema/types.ts';

/** Advice only: Kubernetes refuses such a node, but CAST AI may drop the repeat before it starts one. */
export const DISTINCT_TAINTS: Schema = {
  'x-distinct': {
    keys: ['key', 'effect'],
    defaults: { effect: 'NoSchedule' },
    message: 'An earlier taint has this key and effect, and Kubernetes allows a node only one.',
  },
};
