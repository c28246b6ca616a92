import { expect, test } from 'vitest';
import { mixOf, vcpusOf } from './mix.ts';

const node = (facts: object) => ({ name: 'node', labels: {}, ...facts });

test('a mix accounts for every node, with the commonest first and a long tail gathered', () => {
  const nodes = ['a', 'b', 'b', undefined, 'c', 'd', 'e'].map((type) => node({ type }));
  expect(mixOf(nodes, ({ type }) => type).map(({ label, count }) => `${label}: ${count}`)).toEqual([
    'b: 2',
    'a: 1',
    'Not reported: 1',
    'c: 1',
    '2 others: 2',
  ]);
  expect(mixOf(nodes, ({ zone }) => zone)).toEqual([]);
});

test('sizes that are not known are never counted as zero', () => {
  expect(vcpusOf([node({ vcpus: 4 }), node({ vcpus: 8 })])).toEqual({ sum: 12, exact: true });
  expect(vcpusOf([node({ vcpus: 4 }), node({})])).toEqual({ sum: 4, exact: false });
  expect(vcpusOf([node({})])).toBeUndefined();
});
