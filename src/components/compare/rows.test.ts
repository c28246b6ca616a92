import { expect, test } from 'vitest';
import type { Schema } from '#core/schema/types.ts';
import { REDACTED_TEXT } from '#core/redaction/documents.ts';
import { compare } from './rows.ts';

const text = { type: 'string' } as const;
const schema: Schema = {
  type: 'object',
  properties: {
    note: text,
    undrawn: { ...text, 'x-ui': { widget: 'hidden' } },
    userData: { ...text, 'x-sensitive': true },
    files: {
      type: 'array',
      items: { type: 'object', properties: { path: text, content: { ...text, 'x-sensitive': true } } },
    },
  },
};

const side = (document, ...hidden: string[]) => ({
  document,
  secrets: Object.fromEntries(hidden.map((path) => [path, true])),
});
const files = [{ path: '/etc/a' }];
const withContent = (content: string) => side({ files: [{ path: '/etc/a', content }] });
const hiddenContent = side({ files }, '/files/0/content');

test.each([
  ['hidden values in a list', hiddenContent, hiddenContent, { '/files': 'unknown' }],
  ['a hidden value that one list lacks', hiddenContent, side({ files }), { '/files': 'different' }],
  [
    'a list that differs in sight',
    hiddenContent,
    side({ files: [{ path: '/b' }] }, '/files/0/content'),
    { '/files': 'different' },
  ],
  ['sensitive text that an editor sees', withContent('a'), withContent('b'), { '/files': 'different' }],
  ['equal text that an editor sees', withContent('a'), withContent('a'), { '/files': 'same' }],
  ['a list that one side shows', withContent('a'), hiddenContent, { '/files': 'unknown' }],
  ['text that one side shows', side({ userData: 'a' }), side({}, '/userData'), { '/userData': 'unknown' }],
  ['text that one side lacks', side({}), side({}, '/userData'), { '/userData': 'different' }],
  [
    'masked copies',
    side({ note: `key ${REDACTED_TEXT}` }),
    side({ note: `key ${REDACTED_TEXT}` }),
    { '/note': 'unknown' },
  ],
  ['a field that is not drawn', side({ undrawn: 'a' }), side({ undrawn: 'b' }), { '/undrawn': 'different' }],
])('%s', (_, left, right, expected) => {
  for (const sections of [compare(schema, left, right), compare(schema, right, left)]) {
    const rows = sections.flatMap((section) => section.rows);
    expect(Object.fromEntries(rows.map(({ path, verdict }) => [path, verdict]))).toEqual(expected);
  }
});
