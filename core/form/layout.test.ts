import { expect, test } from 'vitest';
import { reverted } from './copies.ts';
import { askForHidden, withClears } from './drafts.ts';
import { fieldAt, labelsAlong } from './field.ts';
import { sectionsOf } from './layout.ts';
import { findFields, findOptions, listFields } from './search.ts';
import { kitchenSink } from './testing/documents.ts';
import { describeValue, humanise } from './words.ts';

const paths = (found) => found.map(({ field }) => field.path);

test('sections place fields from any depth, and whatever they leave out is still drawn once', () => {
  const schema = {
    ...kitchenSink,
    'x-ui': { sections: [{ title: 'First', fields: ['/endpoint/port', '/name', '/gone'] }] },
  };
  const document = { future: 1, limits: { gpu: 1 } };
  const sections = sectionsOf(schema, document);
  const drawn = paths(listFields(sections, document));

  expect(sections[0].fields.map(({ path }) => path)).toEqual(['/endpoint/port', '/name']);
  expect(drawn).toEqual(expect.arrayContaining(['/endpoint/host', '/future', '/limits/gpu', '/tree/label']));
  expect(new Set(drawn).size).toBe(drawn.length);
});

test('a schema that refers to itself is followed only as far as the document goes', () => {
  const document = { tree: { child: { label: 'a' } } };
  const drawn = paths(listFields(sectionsOf(kitchenSink, document), document));
  expect(drawn.filter((path) => path.startsWith('/tree/'))).toEqual([
    '/tree/label',
    '/tree/child',
    '/tree/child/label',
    '/tree/child/child',
  ]);
});

test('find-a-field ranks a label above a place', () => {
  const document = { taints: [{ key: 'a' }] };
  const fields = listFields(sectionsOf(kitchenSink, document), document);
  expect(paths(findFields(fields, 'limits'))).toEqual(['/limits', '/limits/cpu']);
  expect(paths(findFields(fields, 'taints KEY'))).toEqual(['/taints/0/key']);
});

test('options are found by id and by the start of a word of their meaning', () => {
  const options = [
    { value: 'eu-central-2', label: 'Zürich' },
    { value: 'm7g', keywords: ['Arm'] },
    { value: 'w1', description: 'A warm pool' },
  ];
  const found = (query) => findOptions(options, query).map(({ value }) => value);
  expect([found('zurich'), found('central'), found('arm')]).toEqual([
    ['eu-central-2'],
    ['eu-central-2'],
    ['m7g'],
  ]);
});

test('unions that are really something simpler are drawn as that', () => {
  const text = { type: 'string' };
  const schema = {
    properties: {
      size: { oneOf: [{ const: 's', title: 'Small' }, { const: 'l' }] },
      note: { anyOf: [text, { type: 'null' }] },
      image: { properties: { id: text, tag: text }, oneOf: [{ required: ['id'] }, { required: ['tag'] }] },
    },
  };
  expect(describeValue(fieldAt(schema, '/size').schema, 's')).toBe('Small');
  expect(fieldAt(schema, '/note').schema).toEqual(text);
  expect(fieldAt(schema, '/image').ui.choices).toMatchObject([{ among: ['id', 'tag'] }]);
});

test('names and values read as words, and a user’s own keys stay as typed', () => {
  expect(['maxPodsPerNode', 'vnetSubnetIDs', 'osSKU', 'role_arn'].map(humanise)).toEqual([
    'Max pods per node',
    'Vnet subnet IDs',
    'OS SKU',
    'Role ARN',
  ]);
  expect(labelsAlong(kitchenSink, '/labels/teamName')).toEqual(['Labels', 'teamName']);
  expect([undefined, 0, false, '', []].map((value) => describeValue({}, value))).toEqual([
    'Not set',
    '0',
    'No',
    'Empty text',
    'Empty list',
  ]);
});

test('sensitive text that the user removed is sent as a null, since leaving it out would keep it', () => {
  expect(withClears(kitchenSink, { script: 'echo', name: 'a' }, { name: 'a' })).toEqual({
    name: 'a',
    script: null,
  });
});

test('an earlier version keeps today’s sensitive text and locked fields', () => {
  const schema = { properties: { ...kitchenSink.properties, name: { type: 'string', 'x-immutable': true } } };
  const { draft, notes } = reverted(
    schema,
    { document: { name: 'now', script: 'echo', paused: true }, secrets: {} },
    { document: { name: 'then' }, omitted: ['/script'] },
  );
  expect(draft).toEqual({ name: 'now', script: 'echo' });
  expect(notes).toMatchObject([{ path: '/name' }, { path: '/script' }]);
  expect(askForHidden(['/script', '/account/token'], draft)).toMatchObject([{ path: '/account/token' }]);
});
