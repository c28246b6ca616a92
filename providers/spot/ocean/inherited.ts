import type { Hint } from '#core/api/kinds.ts';
import { verdictsOn } from '#core/impact/assess.ts';
import { equal, type JsonObject } from '#core/json.ts';
import { getAt, type Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Prepared } from '../../provider.ts';

/**
 * Setting a field overrides the cluster's value, and clearing it brings that back. Either can evict pods although
 * the field's own change looks harmless, as when a cleared maximum falls to the cluster's lower one.
 */
export function inheritedEffect(
  schema: Schema,
  hints: Record<Pointer, Hint>,
  before: JsonObject,
  after: JsonObject,
): Prepared<void>['effect'] {
  const verdicts = Object.entries(hints).flatMap(([path, { value }]) => {
    const [was, is] = [getAt(before, path) ?? undefined, getAt(after, path) ?? undefined];
    const change = { path, before: was ?? value, after: is ?? value };
    const isHandedOver = (was === undefined) !== (is === undefined);
    return isHandedOver && !equal(change.before, change.after)
      ? verdictsOn(schema, change, { before, after }).map((verdict) => ({ ...verdict, path }))
      : [];
  });
  const found =
    verdicts.find(({ impact }) => impact === 'replaces-nodes') ??
    verdicts.find(({ effect }) => effect.evicts);
  if (!found) return undefined;
  const { note, likely, evicts, partial } = found.effect;
  const paths = verdicts.filter(({ impact }) => impact === found.impact).map(({ path }) => path);
  return { impact: found.impact, note, likely, evicts, partial, paths };
}
