import { canonical, type Json } from '../json.ts';
import { sameMembers } from '../lists.ts';
import { childNode, nodeAt, type SchemaNode } from '../schema-node.ts';
import type { Condition, Effect } from '../schema/annotations.ts';
import { loosensBudgets } from './budgets.ts';
import { defaultIn, effectiveAt, secondsOf, type Step } from './effective.ts';
import { narrowedKeys, widens } from './requirements.ts';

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

/** Both sides, with the field's `default` for one that is unset. */
const effectiveValues = ({ node, before, after, documents }: Step): [Json, Json] => [
  before ?? defaultIn(node, documents?.before) ?? node.schema?.default ?? null,
  after ?? defaultIn(node, documents?.after) ?? node.schema?.default ?? null,
];

function leavesBound(step: Step, sign: 1 | -1): boolean {
  const [was, is] = effectiveValues(step);
  return typeof was === 'number' && (typeof is !== 'number' || Math.sign(is - was) === sign);
}

function narrows({ node, before, after }: Step): boolean {
  const [was, is] = [allowed(node, before), allowed(node, after)];
  return is !== undefined && (was === undefined || exceeds(was, is));
}

const DIRECTIONS: Record<NonNullable<Effect['when']>, (step: Step) => boolean> = {
  narrowed: narrows,
  widened: (step) => narrows({ ...step, before: step.after, after: step.before }),
  reduced: (step) =>
    Array.isArray(step.before) ? exceeds(step.before, listOf(step.after)) : leavesBound(step, -1),
  relaxed: (step) => leavesBound(step, 1),
  shortened(step) {
    const [was, is] = effectiveValues(step);
    return (secondsOf(is) ?? Infinity) < (secondsOf(was) ?? Infinity);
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
  'requirements-widened': ({ before, after }) => widens(before, after),
  'budgets-loosened': (step) => loosensBudgets(...effectiveValues(step)),
};

const isAmong = (value: Json, values: Json[] | undefined): boolean => !values || !exceeds([value], values);

/** Without the documents it is taken to hold: a needless warning does less harm than a missing one. */
function holds({ field, is, isNot = [] }: Condition, { node: { root }, documents }: Step): boolean {
  if (!documents) return true;
  const value = effectiveAt(root, documents.after, field) ?? nodeAt(root, field).schema?.default ?? null;
  return isAmong(value, is) && !isAmong(value, isNot);
}

/** Whether a change is one for which an effect's impact holds. */
export function triggers(effect: Effect, step: Step): boolean {
  const [was, is] = effectiveValues(step);
  return (
    isAmong(was, effect.from) &&
    isAmong(is, effect.to) &&
    (effect.while ?? []).every((condition) => holds(condition, step)) &&
    (effect.when === undefined || DIRECTIONS[effect.when](step))
  );
}
