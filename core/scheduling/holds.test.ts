import { expect, test } from 'vitest';
import { readBudgets } from '../impact/budgets.ts';
import { budgetPause } from './allowance.ts';
import { heldNodes } from './holds.ts';

/** A Monday. */
const at = (time: string) => Date.parse(`2026-11-02T${time}:00Z`);
const healthy = {
  capacity: {},
  isReady: true,
  isInitialised: true,
  isLeaving: false,
  isProtected: false,
  hasGracePeriod: false,
};
const FREEZE = { nodes: '0', schedule: '0 9 * * mon-fri', duration: '8h' };
const nodes = (ready: number, notReady = 0) => [
  ...Array.from({ length: ready }, () => healthy),
  ...Array.from({ length: notReady }, () => ({ ...healthy, isReady: false })),
];

test.each([
  [[FREEZE], '08:59', nodes(3), undefined],
  [[FREEZE], '09:00', nodes(3), "The pool's scheduled disruption budget is 0 until at least 17:00 UTC."],
  [[FREEZE], '17:00', nodes(3), undefined],
  [
    [{ ...FREEZE, schedule: '0 18 * * fri', duration: '86h' }],
    '07:00',
    nodes(3),
    "The pool's scheduled disruption budget is 0 until at least 2026-11-03 08:00 UTC.",
  ],
  [[{ ...FREEZE, reasons: ['Empty'] }], '10:00', nodes(3), undefined],
  [[{ nodes: '0%' }], '10:00', nodes(3), "The pool's disruption budget is 0."],
  [
    [{ ...FREEZE, schedule: '0 9 * * 7', reasons: ['Empty'] }],
    '10:00',
    nodes(3),
    expect.stringContaining('cannot be parsed'),
  ],
  [
    [{ nodes: '10%' }],
    '10:00',
    nodes(9, 1),
    "The pool's disruption budget of 1 is used up by 1 node that is not ready.",
  ],
  [[{ nodes: '10%' }], '10:00', nodes(10, 1), undefined],
  [[], '10:00', nodes(1, 5), undefined],
])('budgets %j at %s', (budgets, time, facts, expected) => {
  expect(budgetPause(readBudgets(budgets), facts, at(time))).toEqual(expected);
});

const workload = { namespace: 'shop', kind: 'Deployment', name: 'cart' };
const pod = (more = {}) => ({ name: 'cart-1', workload, demands: {}, ...more });
const budgeted = pod({ hold: { budgets: ['cart'], refusesEviction: true, stopsKarpenter: true } });
const poolWith = ({ budgets = [], limits = [], used = {} } = {}) => ({
  offer: { karpenter: { budgets: readBudgets(budgets) }, limits },
  used,
});
const overLimit = poolWith({ limits: [{ resource: 'cpu', amount: 8 }], used: { cpu: 12 } });

function holdOn(pods, facts = {}, more = {}) {
  const node = { name: 'a', pods, facts: { ...healthy, ...facts } };
  const replacement = {
    pool: poolWith(),
    isKarpenter: true,
    nodes: [node],
    isStranded: () => false,
    now: at('10:00'),
  };
  return heldNodes({ ...replacement, ...more }).get('a');
}

test('a node is held by its pods, itself, its budget and its limit', () => {
  expect(holdOn([pod()])).toBeUndefined();
  expect(holdOn([budgeted])).toBe('The PodDisruptionBudget shop/cart allows no eviction of shop/cart-1.');
  expect(holdOn([pod({ hold: { ...budgeted.hold, budgets: ['a', 'b'] } })])).toMatch(
    /shop\/a and shop\/b select the same pod/,
  );
  expect(holdOn([pod({ protectedUntil: at('10:01') })])).toBe(
    'The pod shop/cart-1 has karpenter.sh/do-not-disrupt.',
  );
  expect(holdOn([pod({ protectedUntil: at('09:59') })])).toBeUndefined();
  expect(holdOn([], { isProtected: true })).toBe('The node has karpenter.sh/do-not-disrupt.');
  expect(holdOn([pod()], {}, { isStranded: () => true })).toBe('The pods of shop/cart would fit nowhere.');
  expect(holdOn([], {}, { pool: poolWith({ budgets: [FREEZE] }) })).toMatch(/until at least 17:00/);
  expect(holdOn([pod()], {}, { pool: overLimit })).toMatch(/has 12 vCPU against a limit of 8 vCPU/);
  expect(holdOn([], {}, { pool: overLimit })).toBeUndefined();
});

test('a grace period overrides only what pods hold', () => {
  expect(holdOn([budgeted, pod({ protectedUntil: Infinity })], { hasGracePeriod: true })).toBeUndefined();
  expect(holdOn([budgeted], { hasGracePeriod: true, isProtected: true })).toBe(
    'The node has karpenter.sh/do-not-disrupt.',
  );
});

test('only pods hold the nodes of a pool that is deleted, and only their budgets those of another provider', () => {
  expect(holdOn([pod()], { isProtected: true }, { pool: undefined, isStranded: () => true })).toBeUndefined();
  expect(holdOn([budgeted], {}, { pool: undefined })).toMatch(/PodDisruptionBudget/);
  expect(holdOn([pod({ protectedUntil: Infinity })], {}, { isKarpenter: false })).toBeUndefined();
  expect(holdOn([budgeted], {}, { isKarpenter: false })).toMatch(/PodDisruptionBudget/);
});
