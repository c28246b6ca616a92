import { equal, isObject, own, type Json } from '../json.ts';
import { childPointer, childValue, getAt, keysOf, parentPointer, type Pointer } from '../pointer.ts';
import type { Ui } from '../schema/annotations.ts';
import { childSchema, resolve } from '../schema/resolve.ts';
import type { Schema } from '../schema/types.ts';
import { isGroup, shapeOf } from './shape.ts';
import { capitalise, humanise } from './words.ts';

/** One place in a document, with all that the schema says of it. The same place always gives the same object. */
export interface Field {
  root: Schema;
  parent: Field | undefined;
  path: Pointer;
  key: string;
  /** Empty when the schema does not know this field. */
  schema: Schema;
  known: boolean;
  ui: Ui;
  label: string;
  required: boolean;
  /** A list's item, or something inside one. */
  inList: boolean;
  /** A union's branch, or something inside one. */
  inBranch: boolean;
}

const UNKNOWN: Schema = {};
const roots = new WeakMap<Schema, Field>();
const children = new WeakMap<Field, Map<string, Field>>();

export function rootField(root: Schema): Field {
  const cached = roots.get(root);
  if (cached) return cached;
  const schema = shapeOf(root, root);
  const field: Field = {
    root,
    parent: undefined,
    path: '',
    key: '',
    schema,
    known: true,
    ui: schema['x-ui'] ?? {},
    label: schema.title ?? 'Definition',
    required: true,
    inList: false,
    inBranch: false,
  };
  roots.set(root, field);
  return field;
}

export function childField(parent: Field, key: string): Field {
  const siblings = children.get(parent) ?? new Map<string, Field>();
  children.set(parent, siblings);
  const field = siblings.get(key) ?? describeChild(parent, key);
  siblings.set(key, field);
  return field;
}

function describeChild(parent: Field, key: string): Field {
  const declared = childSchema(parent.root, parent.schema, key);
  const schema = declared ? shapeOf(parent.root, declared) : UNKNOWN;
  const ui = schema['x-ui'] ?? {};
  const isItem = parent.schema.items !== undefined;
  return {
    root: parent.root,
    parent,
    path: childPointer(parent.path, key),
    key,
    schema,
    known: declared !== undefined,
    ui,
    label: isItem ? itemLabel(parent, key) : propertyLabel(parent, key, schema),
    required: isItem || ui.required === true || (parent.schema.required ?? []).includes(key),
    inList: parent.inList || (isItem && parent.ui.widget !== 'single'),
    inBranch: parent.inBranch,
  };
}

function itemLabel(list: Field, index: string): string {
  return list.ui.widget === 'single'
    ? list.label
    : `${capitalise(list.ui.itemName ?? 'item')} ${Number(index) + 1}`;
}

function propertyLabel(parent: Field, key: string, schema: Schema): string {
  const declared = own(parent.schema.properties, key) ?? (parent.schema.oneOf && schema !== UNKNOWN);
  return declared ? (schema.title ?? humanise(key)) : key || 'Value';
}

export function fieldAt(root: Schema, pointer: Pointer): Field {
  return keysOf(pointer).reduce(childField, rootField(root));
}

/** A field and those above it, from the top down, without the root. */
export function lineage(field: Field): Field[] {
  return field.parent ? [...lineage(field.parent), field] : [];
}

const variants = new WeakMap<Field, Field[]>();

/** A union's branches, each as the field that it would be if it were the only one. */
export function variantsOf(field: Field): Field[] {
  const { oneOf = [], ...common } = field.schema;
  const branches =
    variants.get(field) ??
    oneOf.map((branch, index): Field => {
      const schema = shapeOf(field.root, resolve(field.root, { allOf: [common, branch] }));
      const label = branch.title ?? nameOfVariant(branch) ?? `Option ${index + 1}`;
      return { ...field, schema, ui: schema['x-ui'] ?? {}, label, required: true, inBranch: true };
    });
  variants.set(field, branches);
  return branches;
}

const TYPE_NAMES = {
  string: 'Text',
  integer: 'Whole number',
  number: 'Number',
  boolean: 'On or off',
  array: 'List',
};

function nameOfVariant(branch: Schema): string | undefined {
  const tag = Object.values(branch.properties ?? {}).find(
    (property) => typeof property.const === 'string',
  )?.const;
  const name = typeof tag === 'string' ? tag : (branch.required ?? Object.keys(branch.properties ?? {}))[0];
  return name === undefined ? own(TYPE_NAMES, String(branch.type)) : humanise(name);
}

/** Every child that `value` has or could have, in the order of the form, whatever section it is drawn in. */
export function allChildren(field: Field, value: Json | undefined): Field[] {
  if (Array.isArray(value)) return value.map((_, index) => childField(field, String(index)));
  const declared = Object.keys(field.schema.properties ?? {});
  const first = (field.ui.order ?? []).filter((key) => declared.includes(key));
  const keys = new Set([...first, ...declared, ...(isObject(value) ? Object.keys(value) : [])]);
  return [...keys].map((key) => childField(field, key)).filter((child) => child.ui.widget !== 'hidden');
}

/** Whether a field's `showWhen` holds. One that has a value is always shown: nothing is sent unseen. */
export function isShown(field: Field, document: Json): boolean {
  const condition = field.ui.showWhen;
  if (!condition || getAt(document, field.path) !== undefined) return true;
  const actual = condition.field.startsWith('/')
    ? getAt(document, condition.field)
    : childValue(getAt(document, parentPointer(field.path)), condition.field);
  return condition.is.some((expected) => equal(expected, actual ?? null));
}

/** Why a field cannot be edited, given the document as it is stored (undefined while creating). */
export function lockReason(field: Field, stored: Json | undefined): string | undefined {
  if (field.schema.readOnly) return 'Set by the provider.';
  const immutable = field.schema['x-immutable'];
  // Kubernetes lets an immutable field that was never set be set once. So does an item that is new.
  const maySetLate = field.root['x-dialect'] === 'kubernetes' || field.inList;
  if (immutable && (maySetLate ? getAt(stored, field.path) : stored) !== undefined) {
    return immutable === true ? 'Cannot be changed after creation.' : immutable;
  }
  return field.parent && lockReason(field.parent, stored);
}

export type Choice = NonNullable<Ui['choices']>[number];

/** The choice that a field is one side of. */
export function choiceOf(field: Field): Choice | undefined {
  return field.parent?.ui.choices?.find((choice) => choice.among.includes(field.key));
}

export const isInline = (field: Field): boolean => field.ui.inline === true && isGroup(field.schema);

/** The words that lead to a field: `['Taints', 'Taint 2', 'Effect']`. */
export function labelsAlong(root: Schema, pointer: Pointer): string[] {
  const fields = lineage(fieldAt(root, pointer));
  const named = fields.filter((field, index) => index === fields.length - 1 || !isInline(field));
  return named.map((field) => field.label).filter((label, index, labels) => label !== labels[index - 1]);
}
