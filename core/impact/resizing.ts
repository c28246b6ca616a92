// Changes of how many nodes run. No forecast of cost covers them, so each place that shows one says so.
import { diff } from '../diff.ts';
import type { JsonObject } from '../json.ts';
import type { Schema } from '../schema/types.ts';
import { verdictsOn } from './assess.ts';
import type { Cause } from './reach.ts';

/** It goes by the field, so it holds in either direction, and where the unit is not nodes. */
export function resizes({ impact, step }: Cause): boolean {
  const { isNodeCount = false, isNodeMinimum = false } = step?.field.schema?.['x-effect'] ?? {};
  return impact !== 'none' && (isNodeCount || isNodeMinimum);
}

export const resizesBetween = (schema: Schema, before: JsonObject, after: JsonObject): boolean =>
  diff(schema, before, after).some((change) => verdictsOn(schema, change, { before, after }).some(resizes));

/** For a raised number of nodes: how many more. One that was unset is taken to have been `running`. */
export function nodesStartedBy({ effect, step }: Cause, running: number | undefined): number {
  if (!effect.isNodeCount || effect.when !== 'raised' || typeof step?.after !== 'number') return 0;
  const before = typeof step.before === 'number' ? step.before : (running ?? step.after);
  return Math.max(step.after - before, 0);
}
