import { childPointer, keysOf, type Pointer } from './pointer.ts';
import { childSchema, resolve } from './schema/resolve.ts';
import type { Schema } from './schema/types.ts';

/** `secrets` are the `writeOnly` values; `sensitive` adds the `x-sensitive` ones. */
export type Secrecy = 'secrets' | 'sensitive';

/** A place in a document, with what the schema says of it. */
export interface SchemaNode {
  root: Schema;
  /** Resolved; undefined where the schema does not know the place. */
  schema: Schema | undefined;
  path: Pointer;
}

export const rootNode = (root: Schema): SchemaNode => ({ root, schema: resolve(root, root), path: '' });

export function childNode({ root, schema, path }: SchemaNode, key: string | number): SchemaNode {
  return { root, schema: childSchema(root, schema, String(key)), path: childPointer(path, key) };
}

/** The nodes from the root down to `pointer`, both included. */
export function nodesAlong(root: Schema, pointer: Pointer): [SchemaNode, ...SchemaNode[]] {
  let node = rootNode(root);
  return [node, ...keysOf(pointer).map((key) => (node = childNode(node, key)))];
}

export const nodeAt = (root: Schema, pointer: Pointer): SchemaNode =>
  keysOf(pointer).reduce(childNode, rootNode(root));

const isMarked = (schema: Schema, secrecy: Secrecy): boolean =>
  schema.writeOnly === true || (secrecy === 'sensitive' && schema['x-sensitive'] === true);

/** The schemas that describe the same value, or a list's items: a list of secrets is hidden whole. */
const alternatives = (schema: Schema): Schema[] => [
  ...(schema.oneOf ?? []),
  ...(schema.anyOf ?? []),
  ...(schema.items ? [schema.items] : []),
];

const descendants = (schema: Schema): Schema[] => [
  ...alternatives(schema),
  ...Object.values(schema.properties ?? {}),
  ...Object.values(schema.patternProperties ?? {}),
  ...(typeof schema.additionalProperties === 'object' ? [schema.additionalProperties] : []),
];

type MarkSearch = (node: SchemaNode, secrecy: Secrecy) => boolean;

/** Answers are remembered, since every keystroke and every listed resource asks again. */
function searchThrough(next: (schema: Schema) => Schema[]): MarkSearch {
  const answersByRoot = new WeakMap<Schema, Record<Secrecy, WeakMap<Schema, boolean>>>();
  return ({ root, schema }, secrecy) => {
    if (schema === undefined) return false;
    const answers = answersByRoot.get(root) ?? { secrets: new WeakMap(), sensitive: new WeakMap() };
    answersByRoot.set(root, answers);
    const known = answers[secrecy].get(schema);
    if (known !== undefined) return known;

    const reached = new Set([schema]);
    for (const each of reached) for (const further of next(each)) reached.add(resolve(root, further));
    const found = [...reached].some((each) => isMarked(each, secrecy));
    answers[secrecy].set(schema, found);
    return found;
  };
}

/** The value here is hidden as a whole. */
export const isHidden = searchThrough(alternatives);

/** The value here, or one beneath it, can be hidden. */
export const holdsHidden = searchThrough(descendants);
