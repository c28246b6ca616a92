import { describe, expect, test } from 'vitest';
import { omit, type Json, type JsonObject } from '#core/json.ts';
import { typeOf } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import { createClient } from '#providers/castai/client.ts';
import { castai } from '#providers/castai/index.ts';
import { EKS } from '#providers/castai/sandbox/seed.ts';
import { recordedSandbox } from '#providers/kit/testing/recorded.ts';
import { openApi } from './openapi.ts';

const spec = openApi('castai/openapi.reduced.json');
const CLUSTER = '/v1/kubernetes/clusters/{clusterId}';

const kinds = [
  {
    id: 'node-configuration',
    bodies: [
      spec.bodySchema('POST', `${CLUSTER}/node-configurations`)!,
      spec.bodySchema('POST', `${CLUSTER}/node-configurations/{id}`)!,
    ],
    leftOut: { '/eks/targetGroup': 'The older single form: it is folded into targetGroups.' },
  },
  {
    id: 'node-template',
    bodies: [
      spec.bodySchema('POST', `${CLUSTER}/node-templates`)!,
      spec.bodySchema('PUT', `${CLUSTER}/node-templates/{name}`)!,
    ],
    leftOut: { '/customLabel': 'Sending it makes CAST AI ignore customLabels, into which it is folded.' },
  },
];

/** A value for every field that a schema has. */
function filled(schema: Schema): Json {
  if (schema.enum) return schema.enum.at(-1)!;
  if (schema.items) return [filled(schema.items)];
  if (typeof schema.additionalProperties === 'object') return { key: filled(schema.additionalProperties) };
  if (schema.type !== 'object') return { string: 'text', boolean: true }[String(schema.type)] ?? 1;
  return Object.fromEntries(
    Object.entries(schema.properties ?? {}).map(([key, field]) => [key, filled(field)]),
  );
}

describe.each(kinds)('$id', async ({ id, bodies, leftOut }) => {
  const kind = await recordedSandbox(castai).kind(id);
  const { schema } = await kind.describe();

  test('every writable field has a place in the form, or a reason', () => {
    for (const body of bodies) expect(spec.unplaced(body, schema)).toEqual(Object.keys(leftOut));
  });

  test('types and required fields agree', () => {
    const shape = (field: Schema) => ({ type: typeOf(field), required: field.required ?? [] });
    for (const { pointer, theirs, ours } of spec.pairs(bodies[0]!, schema)) {
      if (ours) expect(shape(ours), pointer).toEqual(shape(theirs));
    }
  });

  test('the form offers every published value, and only those', () => {
    const meanings = (values: Json[]) =>
      new Set(
        values
          .map((value) => `${value as string}`.toLowerCase())
          .filter((value) => !/unspecified|not_set/.test(value)),
      );
    for (const { pointer, theirs, ours } of spec.pairs(bodies[0]!, schema)) {
      if (!theirs.enum) continue;
      expect(meanings(ours!.enum!), pointer).toEqual(meanings(theirs.enum));
      expect(theirs.enum, pointer).toEqual(expect.arrayContaining(ours!.enum!));
    }
  });

  test('a file may use every published spelling of a value', () => {
    const offline = castai.offlineKinds.find((other) => other.id === id)!.schema;
    for (const { pointer, theirs, ours } of spec.pairs(bodies[0]!, offline)) {
      if (theirs.enum) expect(ours!.enum, pointer).toEqual(expect.arrayContaining(theirs.enum));
    }
  });

  test('requests that set every field, and that clear every field, are valid', async () => {
    const full = filled(schema) as JsonObject;
    const [current] = await kind.list(EKS);
    const prepared = await Promise.all([
      kind.prepareCreate(EKS, full, {}),
      kind.prepareUpdate(current!, full, {}),
      kind.prepareUpdate({ ...current!, document: full }, { name: current!.name }, {}),
    ]);
    expect(prepared.flatMap(({ request }) => spec.faults(request))).toEqual([]);
  });

  test('a misspelt or mistyped field would be caught', async () => {
    const { request } = await kind.prepareCreate(EKS, { name: 1, nmae: 'x' }, {});
    expect(spec.faults(request)).toEqual(['/name must be string', '/nmae is not declared']);
    const without = { ...schema, properties: omit(schema.properties as JsonObject, ['name']) } as Schema;
    expect(spec.unplaced(bodies[0]!, without)).toContain('/name');
  });
});

test("every request of a day's work is valid, and so is each of the sandbox's answers to a read", async () => {
  const { connection, requests, fetch } = recordedSandbox(castai);
  const read = async (url: string) =>
    (await fetch(url, { headers: { 'X-API-Key': castai.sandbox.settings.credentials.apiKey } })).json();

  // The file lacks the autoscaler's route. Its fields are held against the Terraform reference instead.
  for (const kind of (await connection.kinds()).filter(({ summary }) => summary.id !== 'autoscaler')) {
    for (const { id: parent } of await kind.parents()) {
      await kind.describe(parent);
      for (const { id } of await kind.list(parent)) {
        const current = await kind.read(parent, id);
        await kind.nodes!(current);
        await (await kind.prepareUpdate(current, current.document, {})).send();
        await (await kind.prepareAction?.(current, 'make-default', {}))?.send();
      }
    }
    const { id } = await (await kind.prepareCreate(EKS, { name: 'new' }, {})).send();
    requests.push((await kind.prepareDelete(await kind.read(EKS, id), {})).request);
  }
  await createClient(castai.sandbox.settings, fetch).matchingTypes(EKS, { constraints: { minCpu: 4 } });

  expect(new Set(requests.map(({ method }) => method))).toEqual(new Set(['GET', 'POST', 'PUT', 'DELETE']));
  for (const sent of new Map(requests.map((each) => [JSON.stringify(each), each])).values()) {
    expect(spec.faults(sent), `${sent.method} ${sent.url}`).toEqual([]);
    if (sent.method === 'GET') expect(spec.replyFaults(sent, await read(sent.url)), sent.url).toEqual([]);
  }
});
