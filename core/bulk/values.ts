import type { KindDescription } from '../api/kinds.ts';
import { equal, type Json, type JsonObject } from '../json.ts';
import type { Edit as FieldEdit } from '../machines/query.ts';
import { getAt, type Pointer } from '../pointer.ts';
import { childNode, isHidden, nodesAlong, rootNode, type SchemaNode } from '../schema-node.ts';
import { typeOf } from '../schema/resolve.ts';
import type { Translation } from './translation.ts';

export type KindForm = Pick<KindDescription, 'schema' | 'hints' | 'namePath'>;

/** A resource in the same change that this one takes values from. */
export interface Source extends Pick<KindForm, 'schema'> {
  kindTitle: string;
  /** It fills this one's unset fields. Any other is one that this one names, such as a node class. */
  isParent: boolean;
  /** The change skips it, or cannot write it. */
  isUnchanged?: boolean;
  document: JsonObject;
}

/** `value` with every occurrence of `from` replaced, as the edits that do it. */
function replacements(node: SchemaNode, value: Json, from: Json, to: Json): FieldEdit[] {
  if (node.schema?.['x-immutable'] || isHidden(node, 'sensitive')) return [];
  if (node.path !== '' && equal(value, from)) return [{ path: node.path, value: to }];
  if (typeof value !== 'object' || value === null) return [];
  const isSet = node.schema?.uniqueItems ?? node.schema?.['x-kubernetes-list-type'] === 'set';
  if (isSet && Array.isArray(value) && [from, to].every((each) => value.some((item) => equal(item, each))))
    return [{ path: node.path, value: value.filter((item) => !equal(item, from)) }];
  return Object.entries(value).flatMap(([key, item]) => replacements(childNode(node, key), item, from, to));
}

/** Leaves alone the name, what is fixed at creation, hidden values, and what is only inherited. */
export function replaceValue(
  form: KindForm & { sources?: Source[] },
  document: JsonObject,
  from: Json,
  to: Json,
): Translation {
  if (equal(from, to)) return { edits: [], note: 'The new value is the same as the old.' };
  const edits = replacements(rootNode(form.schema), document, from, to).filter(
    ({ path }) => path !== form.namePath,
  );
  const inherited = Object.entries(form.hints).find(
    ([path, { value }]) =>
      getAt(document, path) === undefined &&
      value !== undefined &&
      replacements({ root: form.schema, schema: undefined, path }, value, from, to).length > 0,
  );
  const followed = form.sources?.find(
    (source) =>
      source.isParent === (inherited !== undefined) &&
      replacements(rootNode(source.schema), source.document, from, to).length > 0,
  );
  if (followed?.isUnchanged) {
    const caveat = `It takes the value from its ${followed.kindTitle}, which this change leaves as it is, so it keeps the old one.`;
    return { edits, caveat };
  }
  if (followed) {
    const note = `It takes the value from its ${followed.kindTitle}, which is also selected, and gets the new one when that changes.`;
    return { edits, note };
  }
  if (inherited) {
    const [path, { source }] = inherited;
    return {
      edits,
      caveat: `Its field ${path} is inherited ${source}, so it keeps the old value. Change it there.`,
    };
  }
  return { edits, note: 'None of its own editable fields has that value.' };
}

/** Without a `value`, unsets the field. */
export function setValue(
  { schema }: KindForm,
  document: JsonObject,
  path: Pointer,
  value?: Json,
): Translation {
  const nodes = nodesAlong(schema, path);
  const present = getAt(document, path);
  const hidden = nodes.find((node) => isHidden(node, 'sensitive'));
  // The document does not show a hidden value, and only null clears one.
  if (hidden?.path === path) return { edits: [{ path, value: value ?? null }] };
  if (hidden) return { refusal: `${hidden.path} is hidden, so it can only be replaced whole.` };
  if (equal(present, value))
    return {
      edits: [],
      note: value === undefined ? `It does not set ${path}.` : 'It already has that value.',
    };

  const nearest = nodes.findLast((node) => node.schema !== undefined);
  const isFreeForm =
    nearest?.schema?.['x-kubernetes-preserve-unknown-fields'] ?? nearest?.schema?.additionalProperties;
  if (present === undefined && nearest?.path !== path && isFreeForm !== true)
    return { refusal: `This kind has no field ${path}.` };
  const missingItem = nodes.find((node, depth) => {
    const above = nodes[depth - 1]?.schema;
    return above && typeOf(above) === 'array' && getAt(document, node.path) === undefined;
  });
  if (missingItem) return { refusal: `It has no item at ${missingItem.path}.` };
  const fixed = nodes.find((node) => node.schema?.['x-immutable']);
  return fixed ? { refusal: `${fixed.path} is fixed at creation.` } : { edits: [{ path, value }] };
}
