import { describe, expect, test } from 'vitest';
import { setAt } from '../pointer.ts';
import { celRules } from './cel/rules.ts';
import { createValidator, hasRules } from './validate.ts';

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const lines = (issues) => issues.map(({ severity, path, message }) => `${severity} ${path} ${message}`);
const check = (schema, draft, context?) => lines(createValidator(schema, celRules)(draft, context));
const checkField = (field, value) => check(object({ f: field }), { f: value });

describe('messages', () => {
  test.each([
    [{ minimum: 32, 'x-ui': { unit: 'GiB' } }, 30, 'error /f Must be at least 32 GiB.'],
    [{ maximum: 100, 'x-ui': { unit: '%' } }, 101, 'error /f Must be at most 100%.'],
    [{ minimum: 0, exclusiveMinimum: true }, 0, 'error /f Must be more than 0.'],
    [{ type: 'integer', minimum: 5 }, 1.5, 'error /f Must be a whole number.'],
    [{ type: 'number' }, Infinity, 'error /f Must be a number.'],
    [{ type: 'integer' }, '9'.repeat(23), 'error /f Has too many digits.'],
    [{ type: 'number' }, `-${'9'.repeat(23)}.5`, 'error /f Has too many digits.'],
    [{ type: 'integer' }, '12', 'error /f Must be a whole number.'],
    [{ pattern: '^a+$' }, 'b', 'error /f Must match the pattern “^a+$”.'],
    [{ minItems: 1 }, [], 'error /f Must not be empty.'],
    [{ enum: ['a', 'b'] }, 'c', 'error /f Must be "a" or "b".'],
    [{ enum: 'abcdefghi'.split('') }, 'z', 'error /f "z" is not one of the options.'],
    [{ uniqueItems: true }, ['a', 'b', 'a'], 'error /f/2 "a" is listed more than once.'],
    [{ format: 'cidr' }, '10.0.0.0', 'error /f Must be an address range such as 10.0.0.0/16.'],
    [{ required: ['a/b'] }, {}, 'error /f/a~1b Required.'],
    [{ required: ['constructor'] }, {}, 'error /f/constructor Required.'],
    [{ propertyNames: { maxLength: 2 } }, { abc: 1 }, 'error /f/abc The key must have at most 2 characters.'],
    [{ additionalProperties: false }, JSON.parse('{"__proto__":1}'), 'error /f/__proto__ Unknown field.'],
    [{ 'x-advice': { minimum: 30 }, 'x-ui': { unit: 'GiB' } }, 5, 'warning /f Should be at least 30 GiB.'],
    [{ minimum: 10, 'x-advice': { minimum: 30 } }, 5, 'error /f Must be at least 10.'],
    [{ anyOf: [{ type: 'string' }, { type: 'integer' }] }, true, 'error /f Must be text or a whole number.'],
    [{ anyOf: [{ type: 'string' }, { type: 'integer', minimum: 1 }] }, 0, 'error /f Must be at least 1.'],
    [{ oneOf: [{ const: 1 }, { const: 2 }] }, 3, 'error /f Must be 1 or 2.'],
    [{ oneOf: [{ required: ['a'] }, { required: ['b'] }] }, {}, 'error /f Must set a or b.'],
    [
      { oneOf: [{ required: ['a'] }, { required: ['b'] }] },
      { a: 1, b: 1 },
      'error /f Only one of a and b can be set.',
    ],
  ])('%j on %j', (field, value, expected) => expect(checkField(field, value)).toEqual([expected]));

  test('come from the branch that a constant selects', () => {
    const branch = (kind, required) => object({ kind: { const: kind } }, { required });
    expect(checkField({ oneOf: [branch('disk', []), branch('nic', ['a', 'b'])] }, { kind: 'nic' })).toEqual([
      'error /f/a Required.',
      'error /f/b Required.',
    ]);
  });

  test('mark every member of a choice that is set with another', () => {
    const field = object(
      { a: { title: 'A' } },
      { 'x-ui': { choices: [{ title: 'Cloud', among: ['a', 'b', 'c'] }] } },
    );
    expect(checkField(field, { a: 1, c: [] })).toEqual([]);
    expect(checkField(field, { a: 1, b: 1 })).toEqual(
      ['a', 'b'].map((key) => `error /f/${key} Only one of A and b can be set.`),
    );
  });
});

describe('against a base', () => {
  const schema = object(
    {
      name: { type: 'string', 'x-immutable': 'It names the nodes.' },
      size: { minimum: 1 },
      note: { type: 'string' },
      zones: { items: { enum: ['a', 'b'] } },
      min: { type: 'integer' },
      max: { type: 'integer' },
      taints: {
        'x-kubernetes-list-type': 'map',
        'x-kubernetes-list-map-keys': ['key'],
        items: object({ effect: { enum: ['Stop'] }, id: { 'x-immutable': true } }),
      },
    },
    { 'x-kubernetes-validations': [{ rule: '!has(self.min) || self.min <= self.max', message: 'Crossed.' }] },
  );

  test('a fault in an untouched value warns, and blocks once it is touched', () => {
    const base = { size: 0, min: 5, max: 1 };
    expect(check(schema, { ...base, note: 'x' }, { base })).toEqual([
      'warning /size Must be at least 1.',
      'warning  Crossed.',
    ]);
    expect(check(schema, { size: -1, min: 6, max: 1 }, { base })).toEqual([
      'error /size Must be at least 1.',
      'error  Crossed.',
    ]);
  });

  test('an unknown value stays forgiven when it moves in its list, and a new one is not', () => {
    expect(check(schema, { zones: ['y', 'a', 'x'] }, { base: { zones: ['x'] } })).toEqual([
      'error /zones/0 Must be "a" or "b".',
      'warning /zones/2 Must be "a" or "b".',
    ]);
  });

  test('items are followed by their keys', () => {
    const base = { taints: [{ key: 'a', effect: 'Odd', id: 1 }] };
    expect(
      check(
        schema,
        {
          taints: [
            { key: 'b', id: 2 },
            { key: 'a', effect: 'Odd', id: 3 },
          ],
        },
        { base },
      ),
    ).toEqual([
      'warning /taints/1/effect Must be "Stop".',
      'error /taints/1/id Cannot be changed after creation.',
    ]);
  });

  test('an edit that makes an untouched value wrong is an error', () => {
    const conditional = JSON.parse(
      '{"if":{"required":["windows"]},"then":{"properties":{"disk":{"minimum":128}}}}',
    );
    expect(check(conditional, { windows: true, disk: 64 }, { base: { disk: 64 } })).toEqual([
      'error /disk Must be at least 128.',
    ]);
  });

  test.each([
    [{ name: 'a' }, { name: 'b' }],
    [{ name: 'a' }, {}],
    [{}, { name: 'b' }],
  ])('%j cannot become %j', (base, draft) => {
    expect(check(schema, draft, { base })).toEqual([
      'error /name Cannot be changed after creation. It names the nodes.',
    ]);
    expect(check(schema, draft)).toEqual([]);
  });
});

describe('hidden values', () => {
  const cloud = (more) =>
    object({ cloud: object({ key: { type: 'string', writeOnly: true, minLength: 8 } }, more) });
  const secrets = { '/cloud/key': true };
  const base = { cloud: {} };

  test.each([
    { required: ['key'] },
    { 'x-kubernetes-validations': [{ rule: 'has(self.key)', fieldPath: '.key', message: 'Required.' }] },
  ])('count as set until they are cleared: %j', (demand) => {
    const missing = ['error /cloud/key Required.'];
    expect(check(cloud(demand), base, { base, secrets })).toEqual([]);
    expect(check(cloud(demand), base, { secrets: { '/cloud/key': false } })).toEqual(missing);
    expect(check(cloud(demand), { cloud: { key: null } }, { base, secrets })).toEqual(missing);
    expect(check(cloud(demand), {}, { base, secrets })).toEqual([]);
  });

  test('a rule on the content of a kept value is left to the provider', () => {
    const schema = cloud({ 'x-kubernetes-validations': [{ rule: "self.key.startsWith('k')" }] });
    expect(check(schema, base, { base, secrets })).toEqual(['warning /cloud Checked when you review.']);
  });

  test("follow their item's key", () => {
    const schema = object({
      list: {
        'x-kubernetes-list-type': 'map',
        'x-kubernetes-list-map-keys': ['key'],
        items: object({ value: { 'x-sensitive': true } }, { required: ['value'] }),
      },
    });
    const context = { base: { list: [{ key: 'old' }] }, secrets: { '/list/0/value': true } };
    expect(check(schema, { list: [{ key: 'new' }, { key: 'old' }] }, context)).toEqual([
      'error /list/0/value Required.',
    ]);
  });

  test('are never quoted', () => {
    const echo = (path) => [{ rule: 'false', messageExpression: path }];
    const schema = object(
      {
        vault: object(
          { list: { uniqueItems: true, items: { enum: [], 'x-kubernetes-validations': echo('self') } } },
          { 'x-sensitive': true },
        ),
      },
      { 'x-kubernetes-validations': echo('self.vault.list[0]') },
    );
    const found = check(schema, { vault: { list: ['hunter2', 'hunter2'] } });
    expect(found).toHaveLength(6);
    expect(found.join()).not.toContain('hunter2');
  });
});

describe('cost', () => {
  function countingValidator(groups) {
    const counter = { patterns: 0, compiled: 0 };
    const engine = {
      ...celRules,
      compilePattern: () => ((counter.compiled += 1), () => (counter.patterns += 1) > 0),
    };
    const names = (length) => Array.from({ length }, (_, index) => `f${index}`);
    const each = (length, make) => Object.fromEntries(names(length).map((name) => [name, make(name)]));
    const schema = object(each(groups, () => object(each(30, () => ({ pattern: '.' })))));
    return { counter, validate: createValidator(schema, engine), base: each(groups, () => each(30, String)) };
  }

  test.each([1, 100])('a keystroke checks one value among %i × 30', (groups) => {
    const { counter, validate, base } = countingValidator(groups);
    expect(counter.compiled).toBe(0);
    validate(base, { base });
    expect(counter.patterns).toBe(groups * 30);
    counter.patterns = 0;
    validate(setAt(base, '/f0/f7', 'typed'), { base });
    expect(counter.patterns).toBe(1);
  });

  test('schemas that refer to themselves end', () => {
    expect(check({ allOf: [{ $ref: '#' }], required: ['a'] }, {})).toEqual(['error /a Required.']);
    const fork = { anyOf: ['x', 'y'].map((key) => object({ next: { $ref: '#' } }, { required: [key] })) };
    const deep = Array.from({ length: 60 }).reduce((next) => ({ next, x: 1 }), {});
    expect(check(fork, deep)).toHaveLength(1);
  });

  test('a slow pattern waits for the engine, which runs it in linear time', () => {
    const schema = object({
      slow: { pattern: '^(a+)+$' },
      wide: { pattern: 'a*a*a*a*b' },
      quick: { pattern: '^b+$' },
    });
    const text = `${'a'.repeat(5000)}!`;
    const draft = { slow: text, wide: text, quick: text };
    expect(createValidator(schema)(draft).map(({ path }) => path)).toEqual(['/quick']);
    expect(check(schema, draft)).toHaveLength(3);
  });

  test('hasRules looks through references', () => {
    expect(hasRules(object({ a: { $ref: '#' } }))).toBe(false);
    expect(
      hasRules({
        $ref: '#/$defs/a',
        $defs: { a: { items: { 'x-kubernetes-validations': [{ rule: 'true' }] } } },
      }),
    ).toBe(true);
  });
});
