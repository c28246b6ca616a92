import type { Change, Difference } from '../api/writes.ts';
import { difference } from '../diff.ts';
import { equal, type Json } from '../json.ts';
import { childValue } from '../pointer.ts';
import { childNode, isHidden, nodeAt, nodesAlong, type SchemaNode, type Secrecy } from '../schema-node.ts';
import type { Effect, Impact } from '../schema/annotations.ts';
import type { Schema } from '../schema/types.ts';
import { visiblePart } from '../redaction/documents.ts';
import { triggers } from './direction.ts';
import { isRespelling, type Documents, type Step } from './effective.ts';

/** Mildest first. An unknown effect could be anything, but a known replacement is the thing to say. */
const GRAVITY: Impact[] = ['none', 'new-nodes', 'running-nodes', 'unknown', 'replaces-nodes'];

export function gravest(impacts: Impact[]): Impact {
  return GRAVITY.findLast((impact) => impacts.includes(impact)) ?? 'none';
}

/** What one changed value does. `effect` is empty when the change goes the harmless way. */
export interface Verdict {
  impact: Impact;
  effect: Effect;
  step: Step;
}

/** A difference with its impact, and without its hidden values. */
export function assess(
  schema: Schema,
  changed: Difference,
  level: Secrecy = 'sensitive',
  documents?: Documents,
  verdicts: Verdict[] = verdictsOn(schema, changed, documents),
): Change {
  const impact = gravest(verdicts.map((verdict) => verdict.impact));
  const { note, likely } = verdicts.find((verdict) => verdict.impact === impact)?.effect ?? {};
  return {
    ...redactedChange(schema, changed, level),
    impact,
    ...(note !== undefined && { note }),
    ...(likely && { likely }),
  };
}

function redactedChange(
  schema: Schema,
  { path, before, after }: Difference,
  level: Secrecy,
): Omit<Change, 'impact'> {
  if (nodesAlong(schema, path).some((node) => isHidden(node, level))) {
    if (after === undefined || after === null) return { path, hidden: 'cleared' };
    return { path, hidden: before === undefined ? 'set' : 'replaced' };
  }
  const node = nodeAt(schema, path);
  return difference(path, visiblePart(node, before, level), visiblePart(node, after, level));
}

const isAnnotated = (node: SchemaNode): boolean => node.schema?.['x-impact'] !== undefined;

/** A verdict for each value that changes within a difference: the fields of an added item may each have their own. */
export function verdictsOn(
  schema: Schema,
  { path, before, after }: Difference,
  documents?: Documents,
): Verdict[] {
  const along = nodesAlong(schema, path);
  return judge({
    field: along.findLast(isAnnotated) ?? along[0],
    node: along.at(-1) ?? along[0],
    before,
    after,
    documents,
  });
}

const SAME_VALUE: Effect = { note: 'The value that takes effect stays the same.' };

function judge(step: Step): Verdict[] {
  if (isRespelling(step)) return [{ impact: 'none', effect: SAME_VALUE, step }];
  const { field, node, before, after, documents } = step;
  const { 'x-impact': impact = 'unknown', 'x-effect': effect = {} } = field.schema ?? {};
  const judgedWhole = effect.when !== undefined && (Array.isArray(before) || Array.isArray(after));
  const changedKeys = [...new Set([...keysIn(before), ...keysIn(after)])].filter(
    (key) => !equal(childValue(before, key), childValue(after, key)),
  );
  if (!judgedWhole && changedKeys.length > 0) {
    return changedKeys.flatMap((key) => {
      const child = childNode(node, key);
      const values = { before: childValue(before, key), after: childValue(after, key) };
      return judge({ field: isAnnotated(child) ? child : field, node: child, ...values, documents });
    });
  }
  const felt = [{ ...effect, impact }, ...(effect.also ?? [])].filter((each) => triggers(each, step));
  if (felt.length > 0) return felt.map((each) => ({ impact: each.impact, effect: each, step }));
  return [{ impact: effect.otherwise ?? 'new-nodes', effect: {}, step }];
}

const keysIn = (value: Json | undefined): string[] =>
  typeof value === 'object' ? Object.keys(value ?? {}) : [];

/** A change as part of a create or a delete, where the effect of editing its field does not apply. */
export function withImpact({ path, before, after, hidden }: Change, impact: Impact): Change {
  return { ...difference(path, before, after), ...(hidden && { hidden }), impact };
}
