import { expect, test } from 'vitest';
import type { Schema } from '#core/schema/types.ts';
import { compare } from '#src/components/compare/rows.ts';
import { summarise, type SummaryItem } from './summarise.ts';

const schema: Schema = {
  type: 'object',
  properties: {
    limit: { type: 'integer' },
    spot: { type: 'boolean' },
    zones: { type: 'array', items: { type: 'string' }, 'x-kubernetes-list-type': 'set' },
    labels: { type: 'object', additionalProperties: { type: 'string' } },
    taints: { type: 'array', items: { type: 'object', properties: { key: { type: 'string' } } } },
    cloud: {
      type: 'object',
      properties: { region: { type: 'string' }, key: { type: 'string', writeOnly: true } },
    },
  },
};

const leaves = (entry: SummaryItem): [string, unknown][] =>
  entry.is === 'group'
    ? entry.entries.flatMap(leaves)
    : [[entry.field.path, entry.is === 'value' ? entry.value : entry.is]];

const read = (document, secrets = {}, withUnset = false) =>
  Object.fromEntries(
    summarise(schema, { document, secrets }, withUnset).flatMap(({ entries }) => entries.flatMap(leaves)),
  );

test('0, false and empty values are shown, and unset ones only when asked for', () => {
  const document = { limit: 0, spot: false, zones: [], cloud: {} };
  expect(read(document)).toEqual({ '/limit': 0, '/spot': false, '/zones': [], '/cloud': {} });
  expect(read(document, {}, true)).toMatchObject({
    '/limit': 0,
    '/labels': 'unset',
    '/cloud/region': 'unset',
  });
});

test('a secret shows as hidden even where its object is absent, and not when it is unset', () => {
  expect(read({}, { '/cloud/key': true })).toEqual({ '/cloud/key': 'hidden' });
  expect(read({}, { '/cloud/key': false })).toEqual({});
});

test('fields that the schema does not know are shown, whatever their keys', () => {
  const document = JSON.parse(
    '{"constructor": 1, "cloud": {"__proto__": {"a.b/c": 2}}, "taints": [{"new": 3}]}',
  );
  expect(read(document)).toEqual({ '/constructor': 1, '/cloud/__proto__/a.b~1c': 2, '/taints/0/new': 3 });
});

test('a comparison ignores the order of a set, tells 0 from unset, and does not call two secrets equal', () => {
  const secrets = { '/cloud/key': true };
  const left = { zones: ['a', 'b'], limit: 0, taints: [{ key: 'a' }], cloud: { region: 'eu' } };
  const right = { zones: ['b', 'a'], spot: false, taints: [{ key: 'b' }], cloud: { region: 'eu' } };
  const rows = compare(schema, { document: left, secrets }, { document: right, secrets }).flatMap(
    (each) => each.rows,
  );
  expect(Object.fromEntries(rows.map(({ path, verdict }) => [path, verdict]))).toEqual({
    '/zones': 'same',
    '/limit': 'different',
    '/spot': 'different',
    '/taints': 'different',
    '/cloud/region': 'same',
    '/cloud/key': 'unknown',
  });
});
