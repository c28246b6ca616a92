import { afterEach, expect, test, vi } from 'vitest';
import { toStored } from '#core/form/stored-draft.ts';
import { DraftSlot } from './draftStorage.ts';
import { stubStorage } from './testing/storage.ts';

const text = { type: 'string' };
const sensitive = { ...text, 'x-sensitive': true };
const schema = {
  type: 'object',
  properties: {
    name: text,
    token: { ...text, writeOnly: true },
    script: sensitive,
    tags: { type: 'object', additionalProperties: text },
    settings: { type: 'object' },
    metadata: { type: 'array', items: { type: 'object', properties: { key: text, value: sensitive } } },
  },
};
const script = '#!/bin/sh\nlogin --password hunter2-hunter2\n';
const [first, second] = [
  { key: 'a', value: 'first-hidden' },
  { key: 'b', value: 'second-hidden' },
];

afterEach(() => vi.unstubAllGlobals());

test.each([
  ['reordered', [second, first], []],
  ['shortened', [second], []],
  ['edited', [first, { ...second, value: 'other' }], ['/metadata/1/value']],
  ['renamed', [{ ...first, key: 'c' }, second], ['/metadata/0/value']],
])('a draft names just the values that it loses from a list that was %s', (_, metadata, omitted) => {
  const stored = toStored(schema, { metadata: [first, second] }, { metadata });
  expect(stored.omitted).toEqual(omitted);
  expect(stored.draft).toEqual({ metadata: metadata.map(({ key }) => ({ key })) });
});

test.each([
  ['a misspelt key', { scrip: script }, '/scrip'],
  ['a wrong indent', { tags: { a: 'b', script } }, '/tags/script'],
  [
    'a line that joined another field',
    { script, tags: { a: 'b login --password hunter2-hunter2' } },
    '/tags/a',
  ],
  ['a new secret under a misspelt key', { script, tokn: 'hunter2-new' }, '/tokn'],
])('hidden text stays out of a draft after %s', (_, slip, path) => {
  const base = { name: 'old', script, tags: { a: 'b' } };
  const stored = toStored(schema, base, { name: 'new', tags: base.tags, ...slip });
  expect(stored.draft).toEqual({ name: 'new', tags: { a: 'b' } });
  expect(stored.omitted).toContain(path);
});

test('a draft keeps edits of free-form values, and of unknown fields that are stored', () => {
  const draft = { settings: { mode: 'anything at all' }, future: 'edited since' };
  expect(toStored(schema, { future: 'as it was' }, draft)).toMatchObject({ draft, omitted: [] });
});

test.each([
  { savedAt: {} },
  { omitted: [1] },
  { draft: [] },
  { format: 2 },
  { yaml: { text: 1 } },
  { unreadable: 1 },
])('a draft that is damaged by %j is not offered', (damage) => {
  const whole = toStored(schema, {}, { name: 'a' });
  stubStorage({ whole: JSON.stringify(whole), damaged: JSON.stringify({ ...whole, ...damage }) });
  expect([new DraftSlot('whole', 'a').found, new DraftSlot('damaged', 'a').found]).toEqual([[whole], []]);
});

test('a draft that an earlier release stored is offered, and stays until it is answered', () => {
  const earlier = {
    format: 1,
    savedAt: '2026-01-01T00:00:00.000Z',
    base: {},
    draft: { name: 'a' },
    omitted: [],
  };
  const storage = stubStorage({
    key: JSON.stringify(earlier),
    'key/another-resource': JSON.stringify(earlier),
  });
  const slot = new DraftSlot('key', 'tab');
  slot.hold(toStored(schema, {}, { name: 'b' }));
  expect(new DraftSlot('key', 'next').found.map(({ draft }) => draft.name)).toEqual(['b', 'a']);
  slot.drop(slot.found[0]);
  expect([...storage.keys()]).toEqual(['key/another-resource', 'key#tab']);
});
