import Ajv from 'ajv/dist/2019.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isError } from '../issue.ts';
import { celRules } from './cel/rules.ts';
import { createValidator } from './validate.ts';

// Small alphabets, so that values often meet the schemas that they are drawn against.
const key = fc.constantFrom('a', 'b', 'a.b/c', '8080');
const scalar = fc.constantFrom(null, true, false, 0, 1, 2, 3, -1, 1.5, '', 'a', 'ab', 'B1', '😀', 'é😀');
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(key, tie('value'), { maxKeys: 3, noNullPrototype: true }),
  ),
}));
const type = fc.constantFrom('object', 'array', 'string', 'integer', 'number', 'boolean', 'null');
const count = fc.nat(3);
const pattern = fc.constantFrom('^a', 'b$', '^\\p{L}+$', '^.$', '[0-9]', '^(a|b)*$');
const keys = fc.uniqueArray(key, { maxLength: 2 });

const single = (keywords) =>
  Object.entries(keywords).map(([name, arbitrary]) => arbitrary.map((drawn) => ({ [name]: drawn })));
const merged = (parts) => fc.array(parts, { maxLength: 3 }).map((drawn) => Object.assign({}, ...drawn));

const leaves = single({
  type: fc.oneof(type, fc.uniqueArray(type, { minLength: 1, maxLength: 2 })),
  enum: fc.uniqueArray(value, { minLength: 1, maxLength: 3, selector: JSON.stringify }),
  const: value,
  minimum: count,
  maximum: count,
  exclusiveMinimum: count,
  exclusiveMaximum: count,
  multipleOf: fc.constantFrom(0.5, 2, 3),
  minLength: count,
  maxLength: count,
  pattern,
  minItems: count,
  maxItems: count,
  uniqueItems: fc.boolean(),
  required: keys,
  dependentRequired: fc.dictionary(key, keys, { maxKeys: 1 }),
  minProperties: count,
  maxProperties: count,
});

const { schema } = fc.letrec((tie) => {
  const inPlace = tie('schema');
  const child = fc.oneof(
    { arbitrary: inPlace, weight: 5 },
    { arbitrary: fc.constant({ $ref: '#' }), weight: 1 },
  );
  const branches = fc.array(inPlace, { minLength: 1, maxLength: 3 });
  const applicators = single({
    properties: fc.dictionary(key, child, { maxKeys: 2 }),
    patternProperties: fc.dictionary(pattern, child, { maxKeys: 1 }),
    additionalProperties: fc.oneof(fc.boolean(), child),
    propertyNames: merged(fc.oneof(...leaves)),
    items: child,
    allOf: branches,
    anyOf: branches,
    oneOf: branches,
    not: inPlace,
  });
  // oxlint-disable-next-line unicorn/no-thenable
  const conditional = fc.record({ if: inPlace, then: inPlace, else: inPlace }, { requiredKeys: ['if'] });
  return {
    schema: fc.oneof(
      { maxDepth: 3 },
      merged(fc.oneof(...leaves)),
      merged(fc.oneof(...leaves, ...applicators, ...applicators, conditional)),
    ),
  };
});

test('the compiler agrees with Ajv, also when it answers from memory', () => {
  const ajv = new Ajv({ strict: false, validateSchema: false });
  const verdicts = { true: 0, false: 0 };
  fc.assert(
    fc.property(schema, fc.array(value, { minLength: 12, maxLength: 12 }), (drawn, values) => {
      const reference = ajv.compile(drawn);
      const validate = createValidator(drawn, celRules);
      for (const candidate of [...values, ...values]) {
        const accepted = reference(candidate);
        verdicts[accepted] += 1;
        expect(!validate(candidate).some(isError), JSON.stringify(candidate)).toBe(accepted);
      }
    }),
    { seed: 20_301, numRuns: 1500 },
  );
  expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(5000);
});
