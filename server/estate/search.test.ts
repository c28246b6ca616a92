import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Entry } from './entry.ts';
import { Search } from './search.ts';

const text = fc.string({ unit: fc.constantFrom('a', 'b', '-', 'é', ' ', '\n'), maxLength: 8 });

test('as entries come and go, it finds what reading each of them would', () => {
  const step = fc.record({ added: text, removed: fc.nat(12), query: text });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 25, size: 'max' }), (steps) => {
      const search = new Search();
      const entries: Entry[] = [];
      steps.forEach(({ added, removed, query }, key) => {
        const entry = { key: String(key), text: added } as Entry;
        entries.push(entry);
        search.add(entry);
        for (const gone of entries.splice(removed, 1)) search.delete(gone);
        const words = query.split(/\s/);
        const expected = entries.filter(({ text }) => words.every((word) => text.includes(word)));
        expect(search.find(query.toUpperCase()) ?? new Set(entries)).toEqual(new Set(expected));
      });
    }),
    { seed: 1, numRuns: 300 },
  );
});
