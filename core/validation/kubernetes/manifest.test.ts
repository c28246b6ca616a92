import { expect, test } from 'vitest';
import { celRules } from '../cel/rules.ts';
import { createValidator } from '../validate.ts';
import { admit } from './admit.ts';

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const schema = object(
  {
    spec: object(
      {
        forProvider: object({ name: { type: 'string' } }),
        policy: object({ after: { type: 'string', default: '0s' } }, { default: {} }),
        absent: object({ size: { type: 'integer', default: 1 } }),
        free: object({ typed: object({}) }, { 'x-kubernetes-preserve-unknown-fields': true }),
        surge: { 'x-kubernetes-int-or-string': true },
        weight: { type: 'integer', maximum: 100 },
        ports: { type: 'array', items: { type: 'integer', maximum: 10 } },
        location: { type: 'string', 'x-immutable': true },
      },
      {
        'x-kubernetes-validations': [
          {
            rule: '!has(self.forProvider) || has(self.forProvider.name)',
            message: 'spec.forProvider.name is a required parameter',
          },
        ],
      },
    ),
  },
  { 'x-dialect': 'kubernetes' },
);
const manifest = (spec, metadata = { name: 'a' }) => ({
  apiVersion: 'example.com/v1',
  kind: 'Pool',
  metadata,
  spec,
});
const check = (draft, context?) =>
  createValidator(schema, celRules)(draft, context).map(({ severity, path }) => `${severity} ${path}`);

test('admission prunes, drops nulls and applies defaults from the top down', () => {
  const sent = manifest(
    { weight: null, policy: null, typo: 1, free: { any: null, typed: { typo: 1 } } },
    { name: 'a', lables: {} },
  );
  expect(admit(schema, sent)).toEqual({
    document: manifest({ policy: { after: '0s' }, free: { any: null, typed: {} } }),
    embedded: [],
    unknown: ['/metadata/lables', '/spec/typo', '/spec/free/typed/typo'],
  });
});

test('a rule that names a field lands on it, unless asked for verbatim', () => {
  const validate = createValidator(schema, celRules);
  const draft = manifest({ forProvider: {} });
  expect(validate(draft)).toEqual([
    { path: '/spec/forProvider/name', message: 'Required.', severity: 'error' },
  ]);
  expect(validate(draft, { verbatim: true })).toMatchObject([
    { path: '/spec', message: expect.stringContaining('required parameter') },
  ]);
});

test('rules are skipped after a wrong type, but not after a broken bound', () => {
  expect(check(manifest({ forProvider: {}, surge: 1.5 }))).toEqual(['error /spec/surge']);
  expect(check(manifest({ forProvider: {}, weight: 101 }))).toEqual([
    'error /spec/weight',
    'error /spec/forProvider/name',
  ]);
});

test('an unchanged value is forgiven, but a changed list is checked whole', () => {
  const base = manifest({ weight: 101, ports: [11] });
  expect(check(manifest({ weight: 101, ports: [11], surge: 1 }), { base })).toEqual([
    'warning /spec/weight',
    'warning /spec/ports/0',
  ]);
  expect(check(manifest({ ports: [11, 1] }), { base })).toEqual(['error /spec/ports/0']);
});

test('a locked field can be set late, once', () => {
  expect(check(manifest({ location: 'a' }), { base: manifest({}) })).toEqual([]);
  expect(check(manifest({}), { base: manifest({ location: 'a' }) })).toEqual(['error /spec/location']);
});

test.each([
  [{}, '/name'],
  [{ name: 'Prod' }, '/name'],
  [{ name: 'a', namespace: 'a.b' }, '/namespace'],
  [{ name: 'a', labels: { 'a/b/c': 'x' } }, '/labels/a~1b~1c'],
  [{ name: 'a', labels: { a: 'has space' } }, '/labels/a'],
  [{ name: 'a', labels: { a: 1 } }, '/labels/a'],
  [{ name: 'a', annotations: { a: 'x'.repeat(300_000) } }, '/annotations'],
])('refuses bad metadata, case %#', (metadata, path) => {
  expect(check(manifest({}, metadata))).toEqual([`error /metadata${path}`]);
});
