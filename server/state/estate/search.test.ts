import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Search, type Terms } from './search.ts';

const terms = fc.record({
  text: fc.string({ unit: fc.constantFrom('a', 'A', 'b', 'é', ' ', '\n'), maxLength: 6 }),
  tags: fc.subarray(['a', 'A']),
});

const matches = (item: Terms, query: Terms) =>
  query.tags.every((tag) => item.tags.includes(tag)) &&
  query.text.split(/\s/).every((word) => item.text.toLowerCase().includes(word.toLowerCase()));

test('as things come and go, it finds what reading each of them would', () => {
  const step = fc.record({ slot: fc.nat(8), added: fc.option(terms), query: terms });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 25, size: 'max' }), (steps) => {
      const search = new Search();
      const items = new Map<number, Terms>();
      for (const { slot, added, query } of steps) {
        if (items.has(slot)) search.forget(new Set([slot]));
        items.delete(slot);
        if (added) {
          search.add(slot, added);
          items.set(slot, added);
        }
        const slots = [...items.keys()];
        const found = search.matching(query);
        expect(slots.filter((each) => found[each])).toEqual(
          slots.filter((each) => matches(items.get(each)!, query)),
        );
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
