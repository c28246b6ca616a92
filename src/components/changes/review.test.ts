import { describe, expect, test } from 'vitest';
import { changesNotIn, groupByDiff, type PlannedItem } from './items.ts';
import { nodesReached, totalCost } from './sums.ts';

const resize = (after: number, before = 1) =>
  ({ path: '/size', before, after, impact: 'new-nodes' }) as const;

function item(name: string, plan: object = {}, { kind = 'pool', action = 'update', cluster = 'east' } = {}) {
  const whole = { target: { cluster }, impact: 'new-nodes', changes: [resize(2)], consequences: {}, ...plan };
  return {
    resource: `${cluster}/${kind}/-/${name}`,
    name,
    action,
    state: 'pending',
    plan: whole,
  } as PlannedItem;
}
const grouped = (items: PlannedItem[]) =>
  groupByDiff(items).map((group) => group.items.map(({ name }) => name));

describe('groups', () => {
  test('hold the same diff of one kind, whatever the cluster', () => {
    expect(
      grouped([
        item('other-value', { changes: [resize(3)] }),
        item('a'),
        item('other-start', { changes: [resize(2, 0)] }),
        item('b', {}, { cluster: 'west' }),
        item('other-kind', {}, { kind: 'class' }),
        item('other-options', { options: { roll: true } }),
      ]),
    ).toEqual([['a', 'b'], ['other-value'], ['other-start'], ['other-kind'], ['other-options']]);
  });

  test('look past the rows of a list that stay, but not past a move', () => {
    const [demand, spot, m, c] = ['demand', 'spot', 'm', 'c'].map((value) => ({ value }));
    const rows = (name: string, before: unknown[], after: unknown[]) =>
      item(name, { changes: [{ path: '/rules', before, after, impact: 'new-nodes' }] });
    expect(
      grouped([
        rows('a', [demand, m], [spot, m]),
        rows('b', [c, demand], [c, spot]),
        rows('moved', [demand, m, c], [spot, c, m]),
        rows('repeated', [demand, m], [spot, m, m]),
      ]),
    ).toEqual([['a', 'b'], ['moved'], ['repeated']]);
  });

  test('come gravest first, and deletes are one', () => {
    const deleted = (name: string, size: number) =>
      item(name, { impact: 'replaces-nodes', changes: [resize(size)] }, { action: 'delete' });
    expect(grouped([item('a'), item('b'), item('c'), deleted('x', 1), deleted('y', 2)])).toEqual([
      ['x', 'y'],
      ['a', 'b', 'c'],
    ]);
  });
});

test('a stale item shows only what differs', () => {
  const label = { path: '/label', after: 'x', impact: 'none' } as const;
  expect(changesNotIn([label, resize(2, 5)], [resize(2), label])).toEqual([resize(2, 5)]);
});

test('each node counts once, and what cannot be counted is said', () => {
  const replacing = (names: string[], exact = true) => ({
    impact: 'replaces-nodes',
    consequences: { nodes: { names, exact } },
  });
  const items = [
    item('pool', replacing(['n1', 'n2'])),
    item('class', replacing(['n2', 'n3'])),
    item('elsewhere', replacing(['n1']), { cluster: 'west' }),
    item('evicting', { ...replacing(['n9']), impact: 'running-nodes' }),
    item('unread', { impact: 'replaces-nodes' }),
  ];
  expect(nodesReached(items, 'replaces-nodes')).toEqual({ count: 4, exact: true, uncounted: 1 });
  expect(nodesReached([...items, item('maybe', replacing(['n4'], false))], 'replaces-nodes')).toMatchObject({
    count: 5,
    exact: false,
  });
});

test('costs add up in each currency, without those that are not known', () => {
  const costing = (currency: string, before: number, after: number, more = {}) =>
    item('pool', {
      cost: {
        before: [{ currency, amount: before }],
        after: [{ currency, amount: after }],
        nodes: 2,
        unpricedNodes: 1,
        unplacedNodes: 0,
        estimate: false,
        ...more,
      },
    });
  const items = [
    costing('USD', 100, 80),
    costing('USD', 50, 60),
    costing('EUR', 10, 10),
    costing('USD', 999, 0, { unavailable: 'Down.' }),
    item('new', {}, { action: 'create' }),
  ];
  expect(totalCost(items)).toMatchObject({
    before: [
      { currency: 'EUR', amount: 10 },
      { currency: 'USD', amount: 150 },
    ],
    after: [
      { currency: 'EUR', amount: 10 },
      { currency: 'USD', amount: 140 },
    ],
    unpricedNodes: 3,
    uncounted: 2,
  });
});

test('items that start or remove nodes without a price are counted as left out', () => {
  const items = [
    item('same'),
    item('scaled', { consequences: { resizes: true } }),
    item('deleted', { impact: 'replaces-nodes' }, { action: 'delete' }),
  ];
  expect(totalCost(items).resized).toBe(2);
});
