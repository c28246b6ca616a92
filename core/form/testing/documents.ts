import fc from 'fast-check';
import type { JsonObject } from '../../json.ts';
import type { Schema } from '../../schema/types.ts';

const text: Schema = { type: 'string' };

/** One of each shape that the form treats differently, most with a default that must never be written. */
export const kitchenSink: Schema = {
  type: 'object',
  $defs: { tree: { type: 'object', properties: { label: text, child: { $ref: '#/$defs/tree' } } } },
  properties: {
    name: { type: 'string', default: 'unnamed' },
    paused: { type: 'boolean', default: true },
    profile: { type: 'string', enum: ['cheap', 'steady'], default: 'steady' },
    limits: { type: 'object', default: {}, properties: { cpu: { type: 'integer', minimum: 0, default: 4 } } },
    endpoint: { type: 'object', required: ['host'], properties: { host: text, port: { type: 'integer' } } },
    account: { type: 'object', properties: { user: text, token: { type: 'string', writeOnly: true } } },
    script: { type: 'string', 'x-sensitive': true },
    zones: { type: 'array', items: text },
    labels: { type: 'object', additionalProperties: text },
    taints: { type: 'array', items: { type: 'object', properties: { key: text, value: text } } },
    disk: {
      type: 'array',
      'x-ui': { widget: 'single' },
      items: { type: 'object', properties: { size: { type: 'integer' } } },
    },
    tree: { $ref: '#/$defs/tree' },
  },
};

const AWKWARD = [
  '__proto__',
  'constructor',
  'toString',
  '8080',
  '0',
  '',
  'a.b',
  'a/b',
  'a~1b',
  'a[0]',
  "it's",
  'é😀',
];
const NESTED = ['cpu', 'host', 'port', 'user', 'key', 'value', 'size', 'label', 'child'];

const scalars = fc.constantFrom(null, true, false, 0, 1, -1.5, '', 'a', '1.30', 'no', 'two\nlines', ' \n');
const objectOf = (keys: string[], values: fc.Arbitrary<unknown>, maxLength: number) =>
  fc
    .array(fc.tuple(fc.constantFrom(...keys), values), { maxLength })
    .map((entries) => Object.fromEntries(entries));

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalars,
    fc.array(tie('value'), { maxLength: 3 }),
    objectOf([...AWKWARD, ...NESTED], tie('value'), 3),
    objectOf(NESTED, tie('value'), 2),
  ),
}));

export const values = value;

/** Any JSON at all under the schema's keys and under awkward ones: valid or not, known or not. */
export const documents = objectOf(
  [...Object.keys(kitchenSink.properties!), ...AWKWARD],
  value,
  8,
) as fc.Arbitrary<JsonObject>;
