import fc from 'fast-check';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { addressPath } from '#core/address.ts';
import { asNew, duplicated, restored, reverted } from '#core/form/copies.ts';
import { withClears } from '#core/form/drafts.ts';
import { applyEdits, editsBetween } from '#core/form/edits.ts';
import { importedOver } from '#core/form/import-over.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { redactDocument } from '#core/redaction/documents.ts';
import { versionOf } from '#server/base/redaction/resource.ts';
import { startTestGateway, type TestGateway } from '#server/testing/gateway.ts';
import { draftsIn } from './import/drafts.ts';
import { valuesOf } from './testing/documents.ts';

let gateway: TestGateway;
/** Every resource of the sandbox, with its kind as the editor gets it. */
let estate;
const get = async (path: string) => (await gateway.request('GET', `/api/v1/${path}`)).body;

beforeAll(async () => {
  gateway = await startTestGateway({ config: { limits: { requestsPerSecond: 10_000 } } });
  await vi.waitUntil(async () => (await get('resources')).loading.length === 0, { timeout: 60_000 });
  estate = [];
  for (const resource of (await get('resources?limit=1000')).items) {
    const kind = await get(`kinds/${resource.connection}/${resource.kind}?parent=${resource.parent}`);
    estate.push({ resource, kind });
  }
}, 90_000);
afterAll(() => gateway.close());

const find = (kind: string, name: string) =>
  estate.find(({ resource }) => resource.kind === kind && resource.name === name);

/** What the form makes of a draft: it holds the edits from its base. */
const inForm = (schema, base, { draft }) => applyEdits(schema, base, editsBetween(base, draft));

const setPaths = (hidden) => Object.keys(hidden).filter((path) => hidden[path]);

function expectWholeCopies(kind, source) {
  const { schema, blank, namePath, notCopied = [] } = kind;
  const opened = (start) => [inForm(schema, blank, start), start.notes.map(({ path }) => path)];

  const past = versionOf(schema, { document: source }, []);
  expect(opened(restored(kind, past))).toEqual([past.document, past.omitted]);

  const { document, hidden: secrets } = redactDocument(schema, source, 'secrets');
  expect(opened(asNew(kind, document))).toEqual([document, []]);

  const untracked = notCopied.reduce((rest, path) => setAt(rest, path, undefined), document);
  expect(opened(duplicated(kind, { document, secrets, name: 'a' }))).toEqual([
    getAt(document, namePath) === undefined ? untracked : setAt(untracked, namePath, 'a-copy'),
    setPaths(secrets),
  ]);
}

it('restore, duplicate and import give back any document of any kind', async () => {
  const kinds = new Map(estate.map(({ kind }) => [kind.id, kind]));
  const offered = (await get('connections')).items.flatMap((item) => item.kinds.map(({ id }) => id));
  expect(new Set(kinds.keys())).toEqual(new Set(offered));

  for (const kind of kinds.values()) {
    const placed = (document) =>
      ['/apiVersion', '/kind', '/metadata/namespace']
        .filter((path) => getAt(kind.blank, path) !== undefined)
        .reduce((rest, path) => setAt(rest, path, getAt(kind.blank, path)), document);
    fc.assert(
      fc.property(valuesOf(kind.schema).map(placed), (source) => expectWholeCopies(kind, source)),
      { seed: 12, numRuns: 25 },
    );
  }
}, 60_000);

it('every resource of the sandbox is copied whole, also by way of a file', async () => {
  for (const { resource, kind } of estate) {
    expectWholeCopies(kind, resource.document);
    const { drafts } = await draftsIn(Buffer.from(JSON.stringify(resource.document)));
    const file = drafts.find(({ kindPath }) => kindPath?.endsWith(`/${kind.id}`) ?? true);
    expect(file, resource.name).toBeDefined();
    expect(inForm(kind.schema, kind.blank, asNew(kind, file.document))).toEqual(resource.document);
    expect(importedOver(kind, resource, file)).toEqual({ draft: resource.document, notes: [] });
  }
}, 60_000);

it('a copy takes the namespace and the API version of its new place, and says so', () => {
  const { resource, kind } = estate.find((each) => each.kind.blank.metadata?.namespace);
  const foreign = setAt({ ...resource.document, apiVersion: 'a/v0' }, '/metadata/namespace', 'elsewhere');
  const { draft, notes } = asNew(kind, foreign);
  expect(draft).toEqual(resource.document);
  expect(notes.map(({ path }) => path)).toEqual(['/apiVersion', '/metadata/namespace']);
});

it('a manifest without requirements does not become a pool that admits everything', () => {
  const { resource, kind } = find('nodepools.karpenter.sh', 'general');
  const source = setAt(resource.document, '/spec/template/spec/requirements', undefined);
  expect(inForm(kind.schema, kind.blank, asNew(kind, source))).toEqual(source);
});

it("reverting to a version without a cloud's key clears the key, in the plan and at the provider", async () => {
  const { resource, kind } = find('fleet', 'general');
  const past = { document: setAt(resource.document, '/hetzner/enabled', false), omitted: [] };
  const base = resource.document;
  const draft = withClears(
    kind.schema,
    base,
    inForm(kind.schema, base, reverted(kind.schema, resource, past)),
  );
  const path = `/api/v1/resources/${addressPath(resource)}`;
  const plan = await gateway.request('PUT', `${path}?dryRun=true`, { body: { base, draft } });
  expect(plan.body.changes).toContainEqual(
    expect.objectContaining({ path: '/hetzner/apiKey', hidden: 'cleared' }),
  );
  const saved = await gateway.request('PUT', path, { body: { base, draft } });
  expect(saved.body.secrets).toEqual({ '/hetzner/apiKey': false });
});
