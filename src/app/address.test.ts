import { expect, test } from 'vitest';
import { addressPartOf, parseAddress } from './address.ts';
import { links } from './links.ts';

test.each(['a/b', 'a%2Fb', '100%', 'two words', 'a?b#c', 'edit', 'zürich'])(
  'the id %s survives a link',
  (id) => {
    const address = { connection: 'prod', kind: 'pools.example.com', parent: id, id };
    for (const link of [links.detail(address, 'nodes'), links.edit(address, { field: '/labels/a b' })]) {
      expect(parseAddress(addressPartOf(new URL(link, 'http://localhost').pathname))).toEqual(address);
    }
    const from = new URL(links.create(address, { from: address }), 'http://localhost').searchParams.get(
      'from',
    );
    expect(parseAddress(from!)).toEqual(address);
  },
);

test('a lone percent sign stands for itself, and a short path is no address', () => {
  expect(parseAddress('a/b/c/100%')?.id).toBe('100%');
  expect(parseAddress('a/b/c')).toBeUndefined();
});
