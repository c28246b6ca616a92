import { expect, test } from 'vitest';
import { inOrder, ordersOf } from './order.ts';
import { brokenBetween, inWaves } from './waves.ts';

const target = (address, env, team) => ({ address, cluster: `${team}-${env}`, labels: { env, team } });
const targets = [
  target('a', 'Production', 'data'),
  target('b', 'prod', 'shop'),
  target('c', 'preprod', 'data'),
  target('d', 'staging', 'shop'),
];

test.each([
  [undefined, 'cdab'],
  ['As selected', 'abcd'],
  ['team=shop', 'dbca'],
  ['Cluster shop-prod', 'bcda'],
])('with %s first, the order is %s', (label, expected) => {
  const orders = ordersOf(targets);
  const ordered = inOrder(targets, orders.find((order) => order.label === label) ?? orders[0]);
  expect(ordered.map(({ address }) => address).join('')).toBe(expected);
});

test('an order that would move nothing is not offered', () => {
  expect(ordersOf([targets[0], { ...targets[0], address: 'e' }])).toMatchObject([{ label: 'As selected' }]);
});

test('the last size of a wave repeats', () => {
  expect(inWaves([1, 2, 3, 4, 5, 6], [1, 2])).toEqual([[1], [2, 3], [4, 5], [6]]);
});

test.each([
  ['sssppppppp', [1, 5], 's ss ppppp pp'],
  ['sppppppp', [1, 5], 's ppppp pp'],
  ['sspqq', [9], 'ss p qq'],
  ['ssssspp', [2], 'ss ss s pp'],
  ['ppppppp', [1, 2], 'p pp pp pp'],
])('no wave mixes the stages of %s', (stages, sizes, expected) => {
  const items = stages.split('');
  expect(
    inWaves(items, brokenBetween(items, sizes))
      .map((wave) => wave.join(''))
      .join(' '),
  ).toBe(expected);
});

test('sizes that need no break stay as they were typed', () => {
  expect(brokenBetween([0, 1, 1], [1, 5])).toEqual([1, 5]);
});
