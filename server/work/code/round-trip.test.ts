import { parse as parseWithHashicorp } from '@cdktn/hcl2json';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { setAt } from '#core/pointer.ts';
import { exportFile } from './export/file.ts';
import { formatsOf } from './kinds.ts';
import { fieldName } from './names.ts';
import { awkwardText, valuesOf } from './testing/documents.ts';
import { kindAt, kinds, readOne } from './testing/files.ts';

const cases = kinds.flatMap((kind) =>
  formatsOf(kind.mapping).map((format) => ({ kind, format, title: `${kind.path} as ${format}` })),
);

const exported = (kind, document, format) =>
  exportFile({ ...kind, name: 'pool', document, parent: 'c-1', id: 'r-1' }, format);

/** Without the noted fields, and without the objects that held nothing else. */
function apartFrom(notes, document) {
  const prune = (value) => {
    if (Array.isArray(value)) return value.map((item) => prune(item) ?? {});
    if (typeof value !== 'object' || value === null) return value;
    const entries = Object.entries(value)
      .map(([key, item]) => [key, prune(item)])
      .filter(([, item]) => item !== undefined);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
  return prune(notes.reduce((rest, { path }) => setAt(rest, path, undefined), document));
}

test('every offline kind is covered', () => expect(kinds).toHaveLength(16));

describe.each(cases)('$title', ({ kind, format }) => {
  test('export then import returns the document, apart from what the notes name', async () => {
    await fc.assert(
      fc.asyncProperty(valuesOf(kind.schema).map(kind.mapping.fromWire), async (document) => {
        const { text, notes } = exported(kind, document, format);
        const reread = await readOne(text, kind.path);
        expect(reread.kind).toBe(kind);
        expect(JSON.parse(JSON.stringify(apartFrom(notes, reread.document) ?? {}))).toEqual(
          apartFrom(notes, document) ?? {},
        );
        if (format === 'terraform') await parseWithHashicorp('exported.tf', text);
      }),
      // A cluster or an Elastigroup has several times the fields of a pool, and shares most of their tables.
      { seed: 808, numRuns: /^(\w+-cluster|(aws|gcp|azure)-group)$/.test(kind.id) ? 10 : 40 },
    );
  });
});

// A Kubernetes kind has no table of names, so one generator of any shape stands for them all.
test.each(['yaml', 'json'] as const)('any manifest comes back from %s', async (format) => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(awkwardText, fc.integer(), fc.constantFrom(true, false, null, 0.5, 1e-7)),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.array(fc.tuple(awkwardText, tie('value')), { maxLength: 3 }).map(Object.fromEntries),
    ),
  }));
  await fc.assert(
    fc.asyncProperty(value, async (spec) => {
      const document = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec };
      const { text, notes } = exportFile({ schema: {}, name: 'a', document }, format);
      const reread = await readOne(text);
      expect([JSON.stringify(reread.document), notes, reread.notes]).toEqual([
        JSON.stringify(document),
        [],
        [],
      ]);
    }),
    { seed: 810, numRuns: 500 },
  );
});

test.each(['yaml', 'terraform', 'pulumi'] as const)('an import asks for what %s left out', async (format) => {
  const { text } = exported(kindAt('spot/aws-vng'), { name: 'a', userData: btoa('hunter2') }, format);
  expect((await readOne(text, 'spot/aws-vng')).reading.notes).toMatchObject([{ path: '/userData' }]);
});

// The notes could excuse anything, so what is left out of a full document is pinned here. Pulumi shares Terraform's table.
test('what the formats cannot express', async () => {
  const lines = cases
    .filter(({ format }) => format !== 'pulumi')
    .flatMap(({ kind, format, title }) => {
      const [document] = fc.sample(valuesOf(kind.schema, kind.schema, true), { seed: 1, numRuns: 1 });
      const { notes } = exported(kind, kind.mapping.fromWire(document), format);
      return [
        title,
        ...notes
          .filter(({ message }) => !message.includes('secret'))
          .map(({ path }) => `  ${fieldName(path)}`),
      ];
    });
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('testing/inexpressible.txt');
});

test("HashiCorp's parser takes our strings as text, and as the same text", async () => {
  await fc.assert(
    fc.asyncProperty(awkwardText, async (value) => {
      const { text } = exported(kindAt('spot/aks-vng'), { name: value }, 'terraform');
      const { resource } = await parseWithHashicorp('exported.tf', text);
      // It writes a literal marker doubled, and an interpolation as it is.
      const doubled = value.replaceAll(/[$%]\{/g, (marker) => marker[0] + marker);
      expect(resource.spotinst_ocean_aks_np_virtual_node_group.pool[0].name).toBe(doubled);
    }),
    { seed: 809, numRuns: 300 },
  );
});
