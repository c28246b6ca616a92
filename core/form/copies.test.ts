import { expect, test } from 'vitest';
import type { Schema } from '../schema/types.ts';
import { reverted } from './copies.ts';
import { withClears } from './drafts.ts';

const sensitive: Schema = { type: 'string', 'x-sensitive': true };
const schema: Schema = {
  properties: {
    size: { type: 'integer' },
    script: sensitive,
    token: { type: 'string', writeOnly: true },
    metadata: {
      type: 'array',
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['key'],
      items: { properties: { key: { type: 'string' }, value: sensitive } },
    },
  },
};

function revert(document, secrets, past) {
  const { draft, notes } = reverted(schema, { document, secrets }, past);
  return {
    sent: withClears(schema, document, draft),
    notes: notes.map(({ path, message, listed }) => `${path} ${listed ? 'listed' : 'at field'}: ${message}`),
  };
}

test('a hidden value that both versions have is kept, and named as not restored', () => {
  const past = { document: { size: 1 }, omitted: ['/script', '/token'] };
  expect(revert({ size: 1, script: 'now' }, { '/token': true }, past)).toEqual({
    sent: { size: 1, script: 'now' },
    notes: [
      expect.stringMatching(/^\/script listed: Not restored.*current one stays/),
      expect.stringMatching(/^\/token listed: Not restored.*current one stays/),
    ],
  });
});

test('one that has gone since is asked for', () => {
  expect(revert({}, { '/token': false }, { document: {}, omitted: ['/script', '/token'] })).toEqual({
    sent: {},
    notes: [
      expect.stringMatching(/^\/script listed: Not restored.*Enter it again/),
      expect.stringMatching(/^\/token listed: Not restored.*Enter it again/),
    ],
  });
});

test('one that the old version lacked is cleared', () => {
  expect(revert({ script: 'now' }, { '/token': true }, { document: {}, omitted: [] })).toEqual({
    sent: { script: null, token: null },
    notes: [expect.stringMatching(/^\/script .*Cleared/), expect.stringMatching(/^\/token .*Cleared/)],
  });
});

test('in a list, each follows its item to where the old version had it', () => {
  const metadata = [
    { key: 'a', value: 'A' },
    { key: 'b', value: 'B' },
  ];
  const past = {
    document: { metadata: [{ key: 'gone' }, { key: 'b' }, { key: 'a' }] },
    omitted: ['/metadata/0/value', '/metadata/1/value'],
  };
  expect(revert({ metadata }, {}, past)).toEqual({
    sent: { metadata: [{ key: 'gone' }, { key: 'b', value: 'B' }, { key: 'a', value: null }] },
    notes: [
      expect.stringMatching(/^\/metadata\/0\/value .*Enter it again/),
      expect.stringMatching(/^\/metadata\/1\/value .*current one stays/),
      expect.stringMatching(/^\/metadata\/2\/value .*Cleared/),
    ],
  });
});
