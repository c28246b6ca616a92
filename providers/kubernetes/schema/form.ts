import { noCase, sentenceCase } from 'change-case';
import { childPointer } from '#core/pointer.ts';
import type { Rule, Section } from '#core/schema/annotations.ts';
import { schemaAt } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import type { ResourceType } from '../client/discovery.ts';
import { annotate, type Overlay } from '../overlays/overlay.ts';
import { envelope, LABELS_SECTION, nameFields } from './envelope.ts';

/** Up to this many fields, with a few more inside each, read well as one section. */
const SMALL_SPEC = 8;
const NOT_CONTENT = ['apiVersion', 'kind', 'metadata', 'status'];

/** The schema of a kind's document, from the schema that its cluster or its CRD gives. */
export function formSchema(served: Schema, type: ResourceType, overlay?: Overlay): Schema {
  const content = Object.entries(served.properties ?? {}).filter(([key]) => !NOT_CONTENT.includes(key));
  const { 'x-kubernetes-validations': rules, ...root } = adapt({
    ...served,
    properties: Object.fromEntries(content),
  });
  const required = (served.required ?? []).filter((key) => !NOT_CONTENT.includes(key));
  // A document has no status, so a rule that reads it is left to the server.
  const usable = rules?.filter(({ rule }) => !/\bstatus\b/.test(rule)) ?? [];
  const plain: Schema = {
    ...root,
    title: type.kind,
    type: 'object',
    properties: { ...envelope(type), ...root.properties },
    required: ['metadata', ...required],
    ...(usable.length > 0 && { 'x-kubernetes-validations': usable }),
    // A CRD without a schema is published as a bare object.
    ...(!served.properties && { 'x-kubernetes-preserve-unknown-fields': true }),
    'x-dialect': 'kubernetes',
  };
  const schema = annotate(plain, { '/spec': { ui: { inline: true } }, ...overlay?.fields });
  const [first, ...others] = overlay?.sections ?? generalSections(schema);
  const opening = { title: 'General', ...first, fields: [...nameFields(type), ...(first?.fields ?? [])] };
  const sections = [opening, ...others, LABELS_SECTION]
    // Another revision of the CRD may lack a field that an overlay places.
    .map((section) => ({ ...section, fields: section.fields.filter((path) => schemaAt(schema, path)) }))
    .filter(({ fields }) => fields.length > 0);
  return { ...schema, 'x-ui': { ...schema['x-ui'], sections } };
}

/** Says in our annotations what the node's own rules imply. */
function adapt(node: Schema): Schema {
  // CRDs cannot refer to other schemas. The server does so only for the metadata of an embedded object.
  if (node.$ref ?? node.allOf?.[0]?.$ref) {
    return { type: 'object', description: node.description, 'x-kubernetes-preserve-unknown-fields': true };
  }
  const { properties, items, additionalProperties, required, 'x-kubernetes-validations': rules } = node;
  const children = Object.entries(properties ?? {}).map(
    ([name, child]) => [name, withItemName(name, adapt(child))] as const,
  );
  return {
    ...node,
    ...(properties && { properties: Object.fromEntries(children) }),
    ...(items && { items: adapt(items) }),
    ...(typeof additionalProperties === 'object' && { additionalProperties: adapt(additionalProperties) }),
    // The server lists properties in alphabetical order.
    ...(properties && required && { 'x-ui': { order: required } }),
    ...(rules?.some(forbidsChange) && {
      'x-immutable': 'The CRD fixes this once it is set.',
    }),
    ...(node.format === 'password' && { 'x-sensitive': true }),
  };
}

/** An entry of `startupTaints` is a "startup taint". */
function withItemName(key: string, node: Schema): Schema {
  const words = noCase(key);
  if (!(node.items ?? node.additionalProperties) || !/[a-z]{2}[^siu]s$/.test(words)) return node;
  const itemName = words.replace(/ies$/, 'y').replace(/(?<=ss|x|sh|tch|alias|status)es$|(?<!s)s$/, '');
  return { ...node, 'x-ui': { ...node['x-ui'], itemName } };
}

const fieldCount = ({ properties = {} }: Schema): number =>
  Object.values(properties).reduce((sum, child) => sum + 1 + fieldCount(child), 0);

const forbidsChange = ({ rule }: Rule): boolean =>
  /^(self==oldSelf|oldSelf==self)$/.test(rule.replaceAll(/\s/g, ''));

/** Required fields first; in a large spec, each block of fields gets a section of its own. */
function generalSections(schema: Schema): Section[] {
  const spec = schema.properties?.spec;
  const [parent, holder] = spec?.properties ? ['/spec', spec] : ['', schema];
  const fields = Object.entries(holder.properties ?? {})
    .filter(([key]) => holder === spec || !NOT_CONTENT.includes(key))
    .map(([key, field]) => ({
      key,
      field,
      path: childPointer(parent, key),
      needed: holder.required?.includes(key),
    }))
    .toSorted((a, b) => Number(b.needed ?? false) - Number(a.needed ?? false));
  const isLarge = fields.length > SMALL_SPEC || fieldCount(holder) > 3 * SMALL_SPEC;
  const blocks = fields.filter(({ field }) => isLarge && field.properties);
  return [
    { title: 'General', fields: [] },
    { title: 'Settings', fields: fields.filter((field) => !blocks.includes(field)).map(({ path }) => path) },
    ...blocks.map(({ key, path }) => ({ title: sentenceCase(key), fields: [path] })),
  ];
}
