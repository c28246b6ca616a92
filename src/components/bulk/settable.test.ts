import { expect, test } from 'vitest';
import { rootField, childField } from '#core/form/field.ts';
import { createValidator } from '#core/validation/validate.ts';
import { formOf, valueInTitle } from './settable.ts';

test("a manifest's field is checked alone, with no name asked for", () => {
  const weight = { type: 'integer', maximum: 100 } as const;
  const root = rootField({ 'x-dialect': 'kubernetes', type: 'object', properties: { weight } });
  const validate = createValidator(formOf(childField(root, 'weight')));
  expect(validate({ value: 10 })).toEqual([]);
  expect(validate({ value: 101 })).toMatchObject([{ path: '/value' }]);
});

test('a title has the value, unless it is hidden or long', () => {
  const text = { type: 'string' } as const;
  const token = { ...text, writeOnly: true };
  const schema = {
    type: 'object',
    properties: {
      image: text,
      public: { type: 'boolean' },
      token,
      script: { ...text, 'x-sensitive': true },
      env: { type: 'object', additionalProperties: text, 'x-sensitive': true },
      logins: { type: 'array', items: { type: 'object', properties: { token } } },
    },
  } as const;
  expect(valueInTitle(schema, '/image', 'ami-1')).toBe(' to ami-1');
  expect(valueInTitle(schema, '/public', false)).toBe(' to Off');
  expect(valueInTitle(schema, '/image', 'a'.repeat(61))).toBe('');
  for (const path of ['/token', '/script', '/env/KEY'])
    expect(valueInTitle(schema, path, 'hunter2')).toBe('');
  expect(valueInTitle(schema, '/logins', [{ token: 'hunter2' }])).toBe('');
});
