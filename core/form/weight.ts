import { childField, type Field } from './field.ts';
import { isRecurrence } from './search.ts';
import { isGroup } from './shape.ts';

const weights = new WeakMap<object, number>();

/** Roughly how many inputs a field draws, by its schema alone. */
export function weightOf(field: Field): number {
  if (field.ui.widget === 'single') return weightOf(childField(field, '0'));
  const { properties } = field.schema;
  if (!properties || !isGroup(field.schema) || isRecurrence(field)) return 1;
  const weight =
    weights.get(properties) ??
    Object.keys(properties).reduce((sum, key) => sum + weightOf(childField(field, key)), 0);
  weights.set(properties, weight);
  return weight;
}

export const totalWeight = (fields: Field[]): number =>
  fields.reduce((sum, field) => sum + weightOf(field), 0);

/** Cuts fields into runs of about `limit` inputs. A heavier field is a run of its own. */
export function inRuns(fields: Field[], limit: number): Field[][] {
  const runs: Field[][] = [];
  let room = 0;
  for (const field of fields) {
    const weight = weightOf(field);
    if (weight > room) {
      runs.push([]);
      room = limit;
    }
    runs.at(-1)?.push(field);
    room -= weight;
  }
  return runs;
}
