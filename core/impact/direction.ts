import { canonical, type Json } from '../json.ts';
import { sameMembers } from '../lists.ts';
import { childNode, type SchemaNode } from '../schema-node.ts';
import type { Effect } from '../schema/annotations.ts';
import { narrowedKeys } from './requirements.ts';

/** One changed value, and the field at or above it whose annotation judges it. */
export interface Step {
  field: SchemaNode;
  node: SchemaNode;
  before: Json | undefined;
  after: Json | undefined;
}

export const listOf = (value: Json | undefined): Json[] =>
  value === undefined || value === null ? [] : [value].flat();

/** What an allow list lets through; undefined for anything. */
export function allowed(node: SchemaNode, value: Json | undefined): Json[] | undefined {
  const candidates = [value, node.schema?.default, childNode(node, 0).schema?.enum].map(listOf);
  return candidates.find((values) => values.length > 0);
}

/** Whether `values` holds one that `list` does not. */
function exceeds(values: Json[], list: Json[]): boolean {
  const members = new Set(list.map(canonical));
  return values.some((value) => !members.has(canonical(value)));
}

function passesBound({ before, after }: Step, sign: 1 | -1): boolean {
  return typeof after === 'number' && (typeof before !== 'number' || Math.sign(after - before) === sign);
}

const DIRECTIONS: Record<NonNullable<Effect['when']>, (step: Step) => boolean> = {
  narrowed({ node, before, after }) {
    const [was, is] = [allowed(node, before), allowed(node, after)];
    return is !== undefined && (was === undefined || exceeds(was, is));
  },
  extended: ({ before, after }) => exceeds(listOf(after), listOf(before)),
  lowered: (step) => passesBound(step, -1),
  raised: (step) => passesBound(step, 1),
  'switched-off'({ field, node, before, after }) {
    const toggle = childNode(field, field.schema?.['x-ui']?.switch ?? 'enabled');
    const isOn = (value: Json | undefined): boolean => (value ?? node.schema?.default) === true;
    return [field.path, toggle.path].includes(node.path) && isOn(before) && !isOn(after);
  },
  replaced: ({ before }) => before !== undefined,
  'members-changed': ({ before, after }) =>
    !(Array.isArray(before) && Array.isArray(after) && sameMembers(before, after)),
  requirements: ({ before, after }) => narrowedKeys(before, after).length > 0,
};

/** Whether a change is one for which an effect's impact holds. */
export function triggers({ when, to }: Effect, step: Step): boolean {
  const value = step.after ?? step.node.schema?.default ?? null;
  return (when === undefined || DIRECTIONS[when](step)) && (to === undefined || !exceeds([value], to));
}
