import { expect, test } from 'vitest';
import { joinPaths } from './wording.ts';

const upTo = (length) => Array.from({ length }, (_, index) => ({ path: `/${index}` }));

test('names up to ten fields, and counts the rest', () => {
  expect(joinPaths(upTo(1))).toBe('/0');
  expect(joinPaths(upTo(10))).toBe('/0, /1, /2, /3, /4, /5, /6, /7, /8 and /9');
  expect(joinPaths(upTo(500))).toBe('/0, /1, /2, /3, /4, /5, /6, /7, /8 and 491 more');
});
