import { expect, test } from 'vitest';
import { sample, sampleSchema, trueRules } from '../testing/rule-cases.ts';
import { createValidator } from '../validate.ts';
import { celRules } from './rules.ts';

const issuesOf = (rule, context?, draft = sample) =>
  createValidator({ ...sampleSchema, 'x-kubernetes-validations': [{ message: 'No.', ...rule }] }, celRules)(
    draft,
    context,
  );

const refusal = { path: '', message: 'No.', severity: 'error' };

test.each(trueRules)('holds: %s', (rule) => {
  expect(issuesOf({ rule })).toEqual([]);
  expect(issuesOf({ rule: `!(${rule})` })).toEqual([refusal]);
});

test.each(["int('') == 0", "int('0x10') == 16", "quantity('1GB').isInteger()", 'self.numbers[9] == 1'])(
  'an error refuses the value: %s',
  (rule) => expect(issuesOf({ rule })).toEqual([refusal]),
);

test('an error over an unset field names it', () => {
  expect(issuesOf({ rule: 'self.unset.deep == 1' })[0].message).toBe('No. (this rule needs unset to be set)');
});

test.each([
  'self.name.fromTheFuture()',
  'self.name ===',
  "self.name.find('(a+)+$') == ''",
  'self.numbers.transformMapEntry(i, n, {n: i}).size() == 3',
])('is left to the provider: %s', (rule) => {
  expect(issuesOf({ rule })).toEqual([
    { path: '', message: 'Checked when you review.', severity: 'warning', deferred: true },
  ]);
});

test.each([
  'self.numbers.all(a, self.numbers.all(b, a + b >= 0))',
  'self.numbers.all(a, a in self.numbers)',
  'sets.equivalent(self.numbers, self.numbers)',
  'self.numbers.exists(a, self.numbers.exists(b, a + b < 0)) || true',
])('is left to the provider only once its lists are too long: %s', (rule) => {
  const validate = createValidator({ 'x-kubernetes-validations': [{ rule }] }, celRules);
  const upTo = (length) => ({ numbers: Array.from({ length }, (_, index) => index) });
  expect(validate(upTo(2000))).toMatchObject([{ deferred: true }]);
  expect(validate(upTo(200))).toEqual([]);
});

test('a rule on oldSelf runs only on an update, unless oldSelf is optional', () => {
  const rule = 'self.count >= oldSelf.count';
  expect(issuesOf({ rule })).toEqual([]);
  expect(issuesOf({ rule }, { base: { count: 4 } })).toEqual([refusal]);
  expect(issuesOf({ rule: 'oldSelf.hasValue()', optionalOldSelf: true })).toEqual([refusal]);
  expect(
    issuesOf({ rule: 'oldSelf.value().count == 4', optionalOldSelf: true }, { base: { count: 4 } }),
  ).toEqual([]);
});

test('follows fieldPath, messageExpression and severity', () => {
  expect(
    issuesOf({
      rule: 'false',
      fieldPath: ".labels['a.b/c']",
      messageExpression: "'Has ' + string(self.count)",
      severity: 'warning',
    }),
  ).toEqual([{ path: '/labels/a.b~1c', message: 'Has 3', severity: 'warning' }]);
  expect(issuesOf({ rule: 'false', messageExpression: 'self.unset.deep' })).toEqual([refusal]);
});
