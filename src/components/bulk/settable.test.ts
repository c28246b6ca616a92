import { expect, test } from 'vitest';
import { rootField, childField } from '#core/form/field.ts';
import { createValidator } from '#core/validation/validate.ts';
import { formOf } from './settable.ts';

test("a manifest's field is checked alone, with no name asked for", () => {
  const weight = { type: 'integer', maximum: 100 } as const;
  const root = rootField({ 'x-dialect': 'kubernetes', type: 'object', properties: { weight } });
  const validate = createValidator(formOf(childField(root, 'weight')));
  expect(validate({ value: 10 })).toEqual([]);
  expect(validate({ value: 101 })).toMatchObject([{ path: '/value' }]);
});
