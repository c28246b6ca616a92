import { describe, expect, test } from 'vitest';
import type { ChangeItem } from '#core/api/changes.ts';
import { changesNotIn, groupByDiff, type PlannedItem } from './items.ts';
import { refusalsAmong } from './refusals.ts';
import { ceilingRise, nodesReached, totalCost } from './sums.ts';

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

describe('skipped items', () => {
  const sent = (env: string) => item(env, { target: { labels: { env } } });
  const refused = (env: string, invalid = true) =>
    ({
      ...item(env),
      plan: undefined,
      state: 'skipped',
      refused: { invalid, labels: { env } },
    }) as ChangeItem;

  test.each([
    [[refused('staging'), sent('prod')], 1, true],
    [[refused('staging', false), sent('prod')], 0, true],
    [[refused('staging'), sent('dev'), sent('prod')], 1, false],
    [[refused('prod'), sent('prod')], 1, false],
    [[refused('staging')], 1, false],
    [[{ ...refused('staging'), refused: undefined }, sent('prod')], 0, false],
  ])('are told by whether they leave production first: %#', (items, invalid, productionFirst) => {
    const found = refusalsAmong(items);
    expect([found.invalid.length, found.productionFirst]).toEqual([invalid, productionFirst]);
  });
});

test('a ceiling is told when it rises or goes', () => {
  const upTo = (high?: number) => ({
    limit: high && {},
    prices: [{ currency: 'EUR', monthly: high && { low: 1, high } }],
  });
  const told = (before, after) => ceilingRise(item('a', { machines: { before, after } }).plan);
  expect(told(upTo(2790), upTo(130_800))).toBe(
    'The most that a month can cost goes from €2,790 to €130,800.',
  );
  expect(told(upTo(2790), upTo())).toBe('The most that a month can cost goes from €2,790 to no limit.');
  expect([told(upTo(20), upTo(10)), told(upTo(), upTo(10)), told(upTo(20), upTo(20))].join('')).toBe('');
  // As an earlier build stored it.
  expect(ceilingRise(item('old').plan)).toBeUndefined();
});
