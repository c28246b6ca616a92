import type { Effect } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { impact } from '../../kit/schema.ts';

// A save replaces no node by itself. But Spot's autoscaler acts on the new settings at once, without a roll.

/** Effects that we assume, on nodes that we cannot name. */
export const mayEvict = (note: string, more?: Effect): Schema =>
  impact('running-nodes', { note, likely: true, evicts: true, partial: true, ...more });

export const mayReplace = (note: string, more?: Effect): Schema =>
  impact('replaces-nodes', { note, likely: true, partial: true, ...more });

/** The same effect, also for a second kind of change. */
export function orWhen(annotations: Schema, condition: Effect): Schema {
  const { 'x-impact': level = 'unknown', 'x-effect': effect = {} } = annotations;
  const { note, likely, evicts, partial } = effect;
  return impact(level, { ...effect, also: [{ impact: level, note, likely, evicts, partial, ...condition }] });
}

/** A cap on how many nodes go at once. Unset, it is a value of Spot's that we do not know. */
export const paceLimit = (note: string): Schema =>
  orWhen(mayEvict(note, { when: 'relaxed', otherwise: 'none' }), { from: [null] });

export const COMMITMENTS = orWhen(
  mayReplace(
    'Spot may swap running nodes between spot and the on-demand capacity that you have committed to.',
    {
      to: [true],
    },
  ),
  { from: [true] },
);
