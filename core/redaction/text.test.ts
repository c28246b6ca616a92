import fc from 'fast-check';
import { expect, test } from 'vitest';
import { REDACTED_TEXT, redactText, redactTexts } from './text.ts';

/** Every occurrence found one by one. Texts of these letters hold no other spelling of a value. */
function redactedSlowly(text: string, values: string[]) {
  const spans = text
    .split('')
    .flatMap((_, start) =>
      values.filter((value) => text.startsWith(value, start)).map((value) => [start, start + value.length]),
    );
  let [redacted, position] = ['', 0];
  for (const [start, end] of spans) {
    if (start >= position) redacted += text.slice(position, start) + REDACTED_TEXT;
    position = Math.max(position, end);
  }
  return redacted + text.slice(position);
}

test('repeating and overlapping values are redacted wholly, among few values or many', () => {
  const word = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom('a', 'a', 'a', 'b'), minLength, maxLength, size: 'max' });
  const others = Array.from({ length: 101 }, (_, index) => `other-${index}`);
  fc.assert(
    fc.property(fc.array(word(0, 60)), fc.array(word(6, 9), { maxLength: 3 }), (texts, values) => {
      const expected = texts.map((text) => redactedSlowly(text, values));
      expect(redactTexts(texts, values)).toEqual(expected);
      expect(redactTexts(texts, [...others, ...values])).toEqual(expected);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a value that occurs a million times over is one span', () => {
  expect(redactText(`<${'a'.repeat(1_200_000)}>`, ['a'.repeat(200_000)])).toBe(`<${REDACTED_TEXT}>`);
});
