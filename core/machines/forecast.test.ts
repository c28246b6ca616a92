import { expect, it } from 'vitest';
import { priceNodes } from './cost.ts';
import { forecast } from './forecast.ts';
import { difference } from './money.ts';
import { evaluate } from './outcome.ts';
import { EUROS, machine, offer } from './testing/machines.ts';

const sold = (hourly) => [offer({ hourly: hourly / 2, capacity: 'spot' }), offer({ hourly })];
const CATALOG = [
  machine({ type: 'm5', offers: sold(0.1) }),
  machine({ type: 'm5a', offers: sold(0.09) }),
  machine({ type: 'm6g', architecture: 'arm64', offers: sold(0.08) }),
  machine({ type: 'm7g', architecture: 'arm64', offers: sold(0.07) }),
  machine({ type: 'large', vcpus: 8, memoryGiB: 32, offers: sold(0.5) }),
  machine({ type: 'tiny', vcpus: 1, memoryGiB: 1, offers: sold(0.001) }),
  machine({ type: 'gpu', gpus: 1, category: 'gpu', offers: sold(1) }),
  machine({ type: 'cx', cloud: 'hetzner', offers: [offer({ hourly: 0.01, region: 'fsn1', source: EUROS })] }),
];
const findOffer = (type, region, capacity) =>
  CATALOG.find((each) => each.type === type)?.offers.find((each) => each.capacity === capacity);

/** Types, and `spot` where that is allowed too. */
function allowing(words, spotPercent) {
  const values = words.split(' ');
  const constraints = [
    { facet: 'type', title: 'type', values },
    {
      facet: 'capacity',
      title: 'capacity',
      values: values.includes('spot') ? undefined : ['on-demand'],
      spotPercent,
    },
  ];
  return evaluate(CATALOG, { clouds: ['aws', 'hetzner'], constraints, notApplied: [] });
}

function forecastFor(types, before, after) {
  const nodes = types.map((type, name) => ({ name, type, labels: {} }));
  return forecast(priceNodes(nodes, findOffer, 'north'), allowing(before), allowing(after));
}

it.each([
  ['moves nodes to a cheaper equivalent that is let in', 'm5', 'm5 m6g', '5 m6g on-demand', 292],
  [
    'moves the same type to spot, not to one that was passed over',
    'm5 m5a',
    'm5 m5a spot',
    '5 m5 spot',
    182.5,
  ],
  [
    'keeps on-demand nodes that could already have been spot',
    'm5 spot',
    'm5 m5a spot',
    '5 m5a on-demand',
    328.5,
  ],
  ['keeps amd64 nodes that could already have been Arm', 'm5 m6g', 'm5 m6g m7g', undefined, 365],
  ['does not take a smaller type for an equivalent', 'm5', 'm5 tiny', undefined, 365],
  ['replaces a type that is ruled out with its like', 'm5 m5a m6g', 'm5a m6g', '5 m5a on-demand', 328.5],
  ['packs into fewer nodes where only larger ones are left', 'm5 large', 'large', '2 large on-demand', 730],
  ['leaves alone nodes that were not allowed before either', 'm5a', 'm6g', undefined, 365],
])('%s', (_, before, after, moved, amount) => {
  const cost = forecastFor(Array(5).fill('m5'), before, after);
  expect(cost.moves.map(({ to }) => `${to.nodes} ${to.type} ${to.capacity}`)).toEqual(moved ? [moved] : []);
  expect(cost.before[0].amount).toBeCloseTo(365);
  expect(cost.after[0].amount).toBeCloseTo(amount);
});

it.each([
  [0, 0, 50, '5 spot', 547.5],
  [5, 50, 80, '3 spot', 438],
  [8, 80, 30, '5 on-demand', 620.5],
  [0, 80, 50, undefined, 730],
])('with %i of 10 nodes on spot, a share going from %i to %i moves %s', (onSpot, from, to, moved, amount) => {
  const nodes = Array.from({ length: 10 }, (_, name) => ({
    name,
    type: 'm5',
    labels: {},
    lifecycle: name < onSpot ? 'spot' : 'on-demand',
  }));
  const [before, after] = [from, to].map((percent) => allowing(percent > 0 ? 'm5 spot' : 'm5', percent));
  const cost = forecast(priceNodes(nodes, findOffer, 'north'), before, after);
  expect(cost.moves.map((move) => `${move.to.nodes} ${move.to.capacity}`)).toEqual(moved ? [moved] : []);
  expect(cost.after[0].amount).toBeCloseTo(amount);
});

it('keeps currencies apart when nodes must change cloud', () => {
  const { before, after } = forecastFor(['m5'], 'm5 cx', 'cx');
  expect(difference(before, after)).toEqual([
    { currency: 'USD', amount: -73 },
    { currency: 'EUR', amount: 7.3 },
  ]);
});

it('counts what it cannot price or replace', () => {
  expect(forecastFor(['gpu', 'unheard-of'], 'gpu m5', 'm5')).toMatchObject({
    after: [{ amount: 730 }],
    unplacedNodes: 1,
    unpricedNodes: 1,
  });
});

it('takes a difference between the figures as they are shown', () => {
  const dollars = (amount) => [{ currency: 'USD', amount }];
  expect(difference(dollars(100.4), dollars(150.6))).toEqual(dollars(51));
  expect(difference(dollars(100.1), dollars(100.2))).toEqual([]);
});
