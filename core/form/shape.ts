import { own } from '../json.ts';
import { resolve, typeOf } from '../schema/resolve.ts';
import type { Schema } from '../schema/types.ts';

const drawable = new WeakMap<Schema, Schema>();

/**
 * A node as the form draws it. Unions that are really something simpler become that: constants an `enum`,
 * "this or null" just this, and one-of-these-properties a choice. Validation still sees the original.
 */
export function shapeOf(root: Schema, node: Schema): Schema {
  const schema = resolve(root, node);
  if (!schema.oneOf && !schema.anyOf) return schema;
  const shape = drawable.get(schema) ?? simplifyUnion(root, schema);
  drawable.set(schema, shape);
  return shape;
}

function simplifyUnion(root: Schema, schema: Schema): Schema {
  const { oneOf, anyOf, ...common } = schema;
  const branches = (oneOf ?? anyOf ?? [])
    .map((branch) => resolve(root, branch))
    .filter(({ type }) => type !== 'null');
  const [first] = branches;
  if (!first || schema['x-kubernetes-int-or-string']) return common;
  if (branches.length === 1) return resolve(root, { allOf: [first, common] });

  if (branches.every((branch) => branch.const !== undefined && typeof branch.const !== 'object')) {
    const options = branches.map(({ const: value, title, description }) => ({
      value: value as string | number | boolean,
      label: title,
      description,
    }));
    return { ...common, enum: options.map(({ value }) => value), 'x-ui': { options, ...common['x-ui'] } };
  }
  if (branches.some((branch) => addsStructure(branch, common))) return { ...common, oneOf: branches };

  const among = branches.flatMap(({ required = [] }) => (required.length === 1 ? required : []));
  if (!oneOf || among.length !== branches.length) return common;
  return { ...common, 'x-ui': { choices: [{ title: 'Defined by', among }], ...common['x-ui'] } };
}

/** False for a branch that only constrains what its parent already declares. */
function addsStructure(branch: Schema, parent: Schema): boolean {
  const newProperty = Object.keys(branch.properties ?? {}).some((key) => !own(parent.properties, key));
  return newProperty || (typeOf(parent) === undefined && typeOf(branch) !== undefined);
}

/** An object whose keys are the user's own. */
export function isMap(schema: Schema): boolean {
  const open = typeof schema.additionalProperties === 'object' || schema.patternProperties !== undefined;
  return open && Object.keys(schema.properties ?? {}).length === 0;
}

/** A list or a map: each of its children exists until its row is removed. */
export function holdsEntries(schema: Schema): boolean {
  return schema.items !== undefined || isMap(schema);
}

/** An object with declared properties. */
export function isGroup(schema: Schema): boolean {
  return !schema.oneOf && Object.keys(schema.properties ?? {}).length > 0;
}

/** An object whose presence is a decision: it is added and removed by hand, never by filling or emptying it. */
export function isBlock(schema: Schema): boolean {
  return isGroup(schema) && (schema.required ?? []).length > 0;
}
