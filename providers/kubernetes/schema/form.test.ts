import { expect, it } from 'vitest';
import { sectionsOf } from '#core/form/layout.ts';
import { schemaAt } from '#core/schema/resolve.ts';
import { celRules } from '#core/validation/cel/rules.ts';
import { createValidator } from '#core/validation/validate.ts';
import { object, rules, string } from '../sandbox/definition.ts';
import { formSchema } from './form.ts';

const type = { group: 'example.com', version: 'v1', plural: 'widgets', kind: 'Widget', namespaced: true };

const layout = (schema) =>
  sectionsOf(formSchema(schema, type), {}).map(({ title, fields }) =>
    [title, ...fields.map(({ key }) => key)].join(' '),
  );

it('lays out any CRD: name first, required fields next, labels last, no status', () => {
  const spec = object({ a: string, b: object({ c: string }), z: string }, { required: ['z'] });
  expect(layout(object({ spec, status: object({ ready: string }) }))).toEqual([
    'General name namespace',
    'Settings z a b',
    'Labels and annotations labels annotations',
  ]);
});

it('gives each block of a large spec a section', () => {
  const scalars = Object.fromEntries(Array.from({ length: 8 }, (_, index) => [`field${index}`, string]));
  expect(layout(object({ spec: object({ ...scalars, healthCheck: object({ path: string }) }) }))).toContain(
    'Health check healthCheck',
  );
});

it('draws a CRD that has no spec', () => {
  expect(layout(object({ value: string }))).toContain('Settings value');
});

it('accepts anything for a CRD without a schema', () => {
  const validate = createValidator(formSchema({ type: 'object' }, type), celRules);
  expect(validate({ metadata: { name: 'a' }, spec: { any: 1 } })).toEqual([]);
});

it('locks a field only for self == oldSelf', () => {
  const spec = object({
    a: { ...string, ...rules({ fixed: 'oldSelf==self' }) },
    b: { ...string, ...rules({ grows: 'self >= oldSelf' }) },
  });
  const schema = formSchema(object({ spec }), type);
  expect(schemaAt(schema, '/spec/a')['x-immutable']).toBeTruthy();
  expect(schemaAt(schema, '/spec/b')['x-immutable']).toBeUndefined();
});

it('leaves a rule that reads the status to the server', () => {
  const served = object({ spec: object({}) }, rules({ own: 'has(self.spec)', theirs: 'self.status.ready' }));
  expect(formSchema(served, type)['x-kubernetes-validations']).toEqual([
    { message: 'own', rule: 'has(self.spec)' },
  ]);
});

it('counts the fields inside blocks towards a large spec', () => {
  const template = object(
    Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`f${index}`, string])),
  );
  expect(layout(object({ spec: object({ template }) }))).toContain('Template template');
});

it.each([
  ['startupTaints', 'startup taint'],
  ['policies', 'policy'],
  ['addresses', 'address'],
  ['prefixes', 'prefix'],
  ['ingress', undefined],
  ['tls', undefined],
  ['env', undefined],
])('calls an entry of %s: %s', (key, itemName) => {
  const schema = formSchema(object({ spec: object({ [key]: { type: 'array', items: string } }) }), type);
  expect(schemaAt(schema, `/spec/${key}`)['x-ui']?.itemName).toBe(itemName);
});
