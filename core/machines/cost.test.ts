import { expect, it } from 'vitest';
import { itemisedCostOf, priceNodes, regionOfZone } from './cost.ts';
import { EUROS, offer } from './testing/machines.ts';

const OFFERS = new Map([
  ['m5 eu-west-1 on-demand', offer({ hourly: 0.1 })],
  ['m5 eu-west-1 spot', offer({ hourly: 0.05 })],
  ['m1 eu-west-1 on-demand', offer({})],
  ['cx fsn1 on-demand', offer({ hourly: 0.01, monthlyCap: 6, source: EUROS })],
]);
const findOffer = (...key) => OFFERS.get(key.join(' '));
const node = (type, more) => ({ name: 'node', type, labels: {}, ...more });

it.each([
  ['eu-west-1a', 'eu-west-1'],
  ['us-west-2-lax-1a', 'us-west-2'],
  ['us-gov-east-1b', 'us-gov-east-1'],
  ['europe-west3-b', 'europe-west3'],
  ['us-central1', 'us-central1'],
  ['fsn1-dc14', 'fsn1'],
  ['westeurope-2', 'westeurope'],
  ['2', undefined],
])('reads the region of zone %s', (zone, region) => {
  expect(regionOfZone(zone)).toBe(region);
});

it('sums each currency apart, and counts the nodes that it cannot price', () => {
  const nodes = [
    node('m5'),
    node('m5', { zone: 'eu-west-1b' }),
    node('m5', { lifecycle: 'spot' }),
    node('cx', { labels: { 'topology.kubernetes.io/region': 'fsn1' } }),
    node('m1'),
    node(undefined),
  ];
  const cost = itemisedCostOf(priceNodes(nodes, findOffer, 'eu-west-1'));
  expect(cost).toMatchObject({ nodes: 6, unpriced: 2 });
  expect(cost.lines[0]).toMatchObject({
    type: 'm5',
    capacity: 'on-demand',
    nodes: 2,
    monthly: { amount: 146 },
  });
  expect(cost.monthly).toEqual([
    { currency: 'EUR', amount: 6 },
    { currency: 'USD', amount: 182.5 },
  ]);
});
