import { describe, expect, it } from 'vitest';
import type { Schema } from './schema/types.ts';
import { hide, MASK, strike } from './secrets.ts';
import { pool } from './testing/pool.ts';

describe('hide', () => {
  const document = {
    script: 'boot',
    vault: { url: 'u', token: 't' },
    users: [{ login: 'a', password: 'p' }],
  };

  it('removes secrets and says which are set', () => {
    expect(hide(pool, document, 'secrets')).toEqual({
      document: { script: 'boot', vault: { url: 'u' }, users: [{ login: 'a' }] },
      hidden: { '/vault/token': true, '/users/0/password': true, '/cloud/apiKey': false },
    });
  });

  it('removes sensitive values too when asked', () => {
    expect(hide(pool, document, 'sensitive')).toEqual({
      document: { users: [{ login: 'a' }] },
      hidden: { '/script': true, '/vault': true, '/users/0/password': true, '/cloud/apiKey': false },
    });
  });

  it('hides a list of secrets whole, and a map of them by entry', () => {
    const secret = { writeOnly: true };
    const schema: Schema = { properties: { list: { items: secret }, map: { additionalProperties: secret } } };
    expect(hide(schema, { list: ['a'], map: { 'a/b': 'c' } }, 'secrets')).toEqual({
      document: { map: {} },
      hidden: { '/list': true, '/map/a~1b': true },
    });
  });

  it('ends on a schema that refers to itself', () => {
    const schema: Schema = { properties: { key: { writeOnly: true }, next: { $ref: '#' } } };
    expect(hide(schema, { next: { next: { key: 'k' } } }, 'secrets').document).toEqual({
      next: { next: {} },
    });
  });
});

describe('strike', () => {
  const secret = 'p@ss "wörd"/<1>+\n2';

  it.each([
    ['raw', secret],
    ['JSON-escaped', JSON.stringify(secret).slice(1, -1)],
    ['URL-encoded', encodeURIComponent(secret)],
    ['form-encoded', new URLSearchParams({ k: secret }).toString().slice(2)],
    ['base64', Buffer.from(secret).toString('base64')],
    ['base64url', Buffer.from(secret).toString('base64url')],
  ])('finds a %s copy', (_, copy) => {
    expect(strike(`bad key ${copy}, sorry`, [secret])).toBe(`bad key ${MASK}, sorry`);
  });

  it.each(['u:', 'us:', 'use:'])('finds it inside the base64 of longer text, after %j', (prefix) => {
    const struck = strike(Buffer.from(`${prefix}${secret}!`).toString('base64'), [secret]);
    expect(struck.replace(MASK, '').length).toBeLessThan(13);
  });

  it('leaves nothing of secrets that overlap', () => {
    expect(strike('<abcdefghij>', ['abcdefg', 'defghij'])).toBe(`<${MASK}>`);
  });

  it('strikes a short value only where it stands alone, and an empty one nowhere', () => {
    expect(strike('a bad "a"', ['a', ''])).toBe(`${MASK} bad "${MASK}"`);
  });
});
