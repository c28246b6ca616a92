import { describe, expect, it } from 'vitest';
import type { Schema } from '../schema/types.ts';
import { redactDocument, REDACTED_TEXT, redactText } from './documents.ts';
import { pool } from '../testing/pool.ts';

describe('hide', () => {
  const document = {
    script: 'boot',
    vault: { url: 'u', token: 't' },
    users: [{ login: 'a', password: 'p' }],
  };

  it('removes secrets and says which are set', () => {
    expect(redactDocument(pool, document, 'secrets')).toEqual({
      document: { script: 'boot', vault: { url: 'u' }, users: [{ login: 'a' }] },
      hidden: { '/vault/token': true, '/users/0/password': true, '/cloud/apiKey': false },
    });
  });

  it('removes sensitive values too when asked', () => {
    expect(redactDocument(pool, document, 'sensitive')).toEqual({
      document: { users: [{ login: 'a' }] },
      hidden: { '/script': true, '/vault': true, '/users/0/password': true, '/cloud/apiKey': false },
    });
  });

  it('hides a list of secrets whole, and a map of them by entry', () => {
    const secret = { writeOnly: true };
    const schema: Schema = { properties: { list: { items: secret }, map: { additionalProperties: secret } } };
    expect(redactDocument(schema, { list: ['a'], map: { 'a/b': 'c' } }, 'secrets')).toEqual({
      document: { map: {} },
      hidden: { '/list': true, '/map/a~1b': true },
    });
  });

  it('ends on a schema that refers to itself', () => {
    const schema: Schema = { properties: { key: { writeOnly: true }, next: { $ref: '#' } } };
    expect(redactDocument(schema, { next: { next: { key: 'k' } } }, 'secrets').document).toEqual({
      next: { next: {} },
    });
  });
});

describe('redactText', () => {
  const secret = 'p@ss "wörd"/<1>+\n2';

  it.each([
    ['raw', secret],
    ['JSON-escaped', JSON.stringify(secret).slice(1, -1)],
    ['URL-encoded', encodeURIComponent(secret)],
    ['form-encoded', new URLSearchParams({ k: secret }).toString().slice(2)],
    ['base64', Buffer.from(secret).toString('base64')],
    ['base64url', Buffer.from(secret).toString('base64url')],
  ])('finds a %s copy', (_, copy) => {
    expect(redactText(`bad key ${copy}, sorry`, [secret])).toBe(`bad key ${REDACTED_TEXT}, sorry`);
  });

  it.each(['u:', 'us:', 'use:'])('finds it inside the base64 of longer text, after %j', (prefix) => {
    const redacted = redactText(Buffer.from(`${prefix}${secret}!`).toString('base64'), [secret]);
    expect(redacted.replace(REDACTED_TEXT, '').length).toBeLessThan(13);
  });

  it('leaves nothing of secrets that overlap', () => {
    expect(redactText('<abcdefghij>', ['abcdefg', 'defghij'])).toBe(`<${REDACTED_TEXT}>`);
  });

  it('redacts a short value only where it stands alone, and an empty one nowhere', () => {
    expect(redactText('a bad "a"', ['a', ''])).toBe(`${REDACTED_TEXT} bad "${REDACTED_TEXT}"`);
  });
});
