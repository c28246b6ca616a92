import { expect, test } from 'vitest';
import type { Json, JsonObject } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';
import { providers } from '#providers/registry.ts';
import { pool } from '#server/testing/toy-provider.ts';
import { differencesIn, type Comparison } from './differences.ts';

const text: Schema = { type: 'string' };
const schema: Schema = {
  type: 'object',
  required: ['size', 'key'],
  properties: {
    size: { type: 'integer', maximum: 10 },
    key: { ...text, writeOnly: true, enum: ['a'] },
    tier: { ...text, 'x-advice': { enum: ['gold'] } },
    disks: { type: 'array', items: { type: 'object', properties: { type: { ...text, enum: ['ssd'] } } } },
    labels: { type: 'object', additionalProperties: text },
    wanted: { type: 'object', properties: { 'kubernetes.io/arch': text } },
    free: { type: 'object', properties: {}, additionalProperties: true },
  },
};

const sampleOf = (documents: JsonObject[]) =>
  documents.map((document) =>
    pool('east', 'checkout', { document, unreturned: document.key ? [] : ['/key'] }),
  );
const linesFor = (documents: JsonObject[], comparison?: Comparison) =>
  differencesIn(schema, sampleOf(documents), comparison).map(
    ({ path, problem, summary, count }) => `${path} ${problem}: ${summary} ×${count}`,
  );

test('groups each sort of difference by path, and counts a resource once', () => {
  expect(
    linesFor([
      { size: 1, free: { anything: 1 }, labels: { team: 'a' } },
      { size: '2', disks: [{ type: 'hdd' }, { type: 'tape', iopsV2: 3 }], labels: { team: 1, app: 2 } },
      { disks: [{ type: 'ssd' }, { type: 'hdd' }], tier: 'tin', new_block: { team: 'a' } },
      { size: 11 },
    ]),
  ).toEqual([
    '/disks/*/iopsV2 unknown-field: unknown field (number) ×1',
    '/disks/*/type unknown-value: a value that we do not list ×2',
    '/labels/* wrong-type: number, expected string ×1',
    '/new_block unknown-field: unknown field (object) ×1',
    '/size wrong-type: string, expected integer ×1',
    '/size missing-field: missing ×1',
    '/size breaks-rule: breaks our rule (bound) ×1',
    '/tier unknown-value: a value that we do not list ×1',
  ]);
});

test.each([
  ['a label', { 'acme.com/team': 1 }],
  ['an id', { 'act-1234': 1 }],
  ['a token', { a9f3c2d1e8b7: 1 }],
  ['a name in capitals', { Payments: 1 }],
  ["the resource's name", { checkout: 1 }],
  ["its parent's", { east: 1 }],
  ['a value elsewhere', { payments: 1, labels: { team: 'Payments' } }],
  ['a setting', { acme: 1 }],
])('does not print an unknown key that is %s', (_, fields) => {
  expect(linesFor([{ size: 1, ...fields }], { values: ['acme'] })).toEqual([
    '/* unknown-field: unknown field (number) ×1',
  ]);
});

test("prints no key among labels, and no field of the user's own schema", () => {
  expect(linesFor([{ size: 1, wanted: { team: 1 } }])[0]).toMatch(/^\/wanted\/\* /);
  expect(linesFor([{ size: 1, disks: [{ type: 1 }] }], { isPrivate: true })[0]).toMatch(/^\/\*\/\*\/\* /);
});

test('the details give an unlisted value, unless it is hidden', () => {
  const found = differencesIn(schema, sampleOf([{ size: 1, key: 'hunter2', tier: 'tin' }]));
  expect(found.map(({ details }) => details)).toEqual(['checkout: /key', 'checkout: /tier is "tin"']);
});

/** A canary in every value and under every key that a user can choose, with a wrong type beneath each map. */
function canariesFor({ properties, items, additionalProperties }: Schema): Json {
  if (items) return [canariesFor(items)];
  const isMap = typeof additionalProperties === 'object';
  if (!properties && !isMap) return 'canary value';
  return {
    ...Object.fromEntries(Object.entries(properties ?? {}).map(([key, child]) => [key, canariesFor(child)])),
    ...(isMap && { canary: canariesFor(additionalProperties), canaryKey: [{ canary: 1 }] }),
    'canary.example/key': 1,
    ...(!isMap && { added: { canary: 'canary value' } }),
  };
}

test.each(providers.flatMap(({ offlineKinds }) => offlineKinds))('no canary gets out of $title', (kind) => {
  const document = canariesFor(kind.schema) as JsonObject;
  const found = differencesIn(kind.schema, [pool('canary parent', 'canary name', { document })]);
  expect(found.map(({ path }) => path)).toContain('/added');
  expect(found.map(({ path, summary }) => path + summary).filter((said) => /canary/i.test(said))).toEqual([]);
});
