import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Interner } from './interner.ts';

test('a copy is equal, with its keys in the same order, whatever was shared before', () => {
  const interner = new Interner();
  const { data } = fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(1, '1', '', null, true, 'a'),
      fc.array(tie('data'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('a', 'b', '1', '__proto__'), tie('data'), { maxKeys: 2 }),
    ),
  }));
  fc.assert(
    fc.property(data, (value) => JSON.stringify(interner.intern(value)) === JSON.stringify(value)),
    { seed: 1, numRuns: 1000 },
  );
  expect([interner.intern({}), interner.intern({ a: undefined })]).toStrictEqual([{}, { a: undefined }]);
});

test('parts that keep coming are held once', () => {
  const interner = new Interner();
  const copies = Array.from({ length: 100 }, (_, name) =>
    interner.intern({ name, limits: { zones: ['1', '2'] } }),
  );
  // Each level has to be seen once before the one above it is shared.
  expect(new Set(copies.map(({ limits }) => limits)).size).toBe(3);
});
