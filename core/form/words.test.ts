import { expect, test } from 'vitest';
import { formatMonthly } from '../machines/money.ts';
import { counted, describeValue, formatCount, inSentence } from './words.ts';

const window = { type: 'string', 'x-ui': { widget: 'time-window' } };

test.each([
  [{ type: 'boolean' }, false, 'Off'],
  [undefined, false, 'No'],
  [{}, true, 'Yes'],
  [window, 'Sat:08:00-Sun:20:30', 'Sat 08:00 to Sun 20:30 UTC'],
  [window, 'Sat:08:00-:', 'Sat:08:00-:'],
  [window, '', 'Empty text'],
  [{ type: 'array', items: window }, ['Fri:20:00-Mon:06:00'], 'Fri 20:00 to Mon 06:00 UTC'],
  [{ type: 'string' }, 'Sat:08:00-Sun:20:30', 'Sat:08:00-Sun:20:30'],
])('by %j, %j reads as "%s"', (schema, value, words) => {
  expect(describeValue(schema, value)).toBe(words);
});

test('a count agrees with its noun, and groups its digits', () => {
  expect([0, 1, 1200].map((count) => counted(count, 'node'))).toEqual(['0 nodes', '1 node', '1,200 nodes']);
});

test.each([0, 999, 1000, -1000, -100, 1_234_567, 1234.5, 0.25])('%d is written as Intl would', (count) => {
  expect(formatCount(count)).toBe(count.toLocaleString('en'));
});

test('in a sentence, names keep their capitals and other words lose them', () => {
  const names = [
    'Ocean AWS cluster',
    'Ocean GKE clusters',
    'Azure Elastigroup',
    'Kubernetes version',
    'NodePool',
  ];
  expect(names.map(inSentence)).toEqual(names);
  expect(['Node template', 'Image ID'].map(inSentence)).toEqual(['node template', 'image ID']);
});

test('a figure too large to be exact is given as a bound', () => {
  expect([1e16, 1e23].map(formatCount)).toEqual(['over 9 quadrillion', 'over 9 quadrillion']);
  expect([999_999_999_999, 3.6e24].map((amount) => formatMonthly({ amount, currency: 'USD' }))).toEqual([
    '$999,999,999,999',
    'over $1 trillion',
  ]);
});
