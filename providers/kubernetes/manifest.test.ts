import fc from 'fast-check';
import { expect, it } from 'vitest';
import { equal, withoutNulls } from '#core/json.ts';
import { patchBetween } from './manifest.ts';
import { patched } from './sandbox/writes.ts';

it('makes a patch that turns one document into the other', () => {
  const key = fc.constantFrom('a', 'b.c/d', '0', 'constructor', '__proto__');
  const { object } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, false, '', 'x', null),
      fc.array(fc.nat(2)),
      tie('object'),
    ),
    object: fc.array(fc.tuple(key, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
  }));
  const document = object.map((spec) => withoutNulls({ spec }));
  const applies = fc.property(document, document, (before, after) =>
    equal(patched(before, patchBetween(before, after)), after),
  );
  fc.assert(applies, { seed: 3, numRuns: 500 });
});

it('removes the last annotation by name, so that those not shown stay', () => {
  const before = { metadata: { name: 'a', annotations: { note: 'x' } } };
  expect(patchBetween(before, { metadata: { name: 'a' } })).toEqual({
    metadata: { annotations: { note: null } },
  });
});
