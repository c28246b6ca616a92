import fc from 'fast-check';
import { resolve } from '#core/schema/resolve.ts';

const TRICKY = [
  '${',
  '%{',
  '$${',
  '$',
  '%',
  '{',
  '}',
  '"',
  "'",
  '`',
  '\\',
  '\\n',
  '\n',
  '\r',
  '\t',
  '\b',
  '\u0000',
  '\u2028',
  '#',
  '//',
  '*/',
  '```',
  ': ',
  ' ',
  'é',
  '😀',
  'a',
  '0',
];
const WORDS = [
  'on',
  'no',
  'null',
  'true',
  '~',
  '1.30',
  '0644',
  '-1',
  '<<',
  'for',
  '__proto__',
  'constructor',
  'a.b/c',
  '8080',
  'EOT',
  '---',
];

/** Text that would break a careless writer. */
export const awkwardText = fc.oneof(
  fc.constantFrom(...WORDS),
  fc.array(fc.constantFrom(...TRICKY), { minLength: 1, maxLength: 6 }).map((parts) => parts.join('')),
);

const mapOf = (value, full) =>
  full
    ? fc.record({ key: value })
    : fc.array(fc.tuple(awkwardText, value), { minLength: 1, maxLength: 3 }).map(Object.fromEntries);

/** Values of the schema's types, none empty. With `full`, every property is set. */
export function valuesOf(root, node = root, full = false) {
  const schema = resolve(root, node);
  const within = (child) => valuesOf(root, child, full);
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.type === 'boolean') return full ? fc.constant(true) : fc.boolean();
  if (schema.type === 'integer' || schema['x-kubernetes-int-or-string'])
    return fc.integer({ min: full ? 1 : 0, max: 5000 });
  if (schema.type === 'number') return fc.constantFrom(0.5, 2, 1e-7, 1e3);
  if (schema.type === 'string') return full ? fc.constantFrom('a', 'b') : awkwardText;
  if (schema.items) return fc.array(within(schema.items), { minLength: 1, maxLength: full ? 1 : 2 });
  if (typeof schema.additionalProperties === 'object')
    return mapOf(within(schema.additionalProperties), full);
  if (!schema.properties)
    return mapOf(fc.oneof(awkwardText, fc.constantFrom(1, null, [true], { a: {} })), full);
  const fields = Object.fromEntries(
    Object.entries(schema.properties).map(([key, child]) => [key, within(child)]),
  );
  return fc
    .record(fields, { noNullPrototype: true, ...(!full && { requiredKeys: schema.required ?? [] }) })
    .filter((object) => Object.keys(object).length > 0);
}
