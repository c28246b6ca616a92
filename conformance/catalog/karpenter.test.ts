import { describe, expect, it } from 'vitest';
import { evaluate, typesOf } from '#core/machines/outcome.ts';
import { buildCatalog } from '#providers/catalog/testing/catalog.ts';
import { folderReader } from '#providers/catalog/feeds/folder.ts';
import { loadCloud } from '#providers/catalog/feeds/load.ts';
import { machineLabel } from '#providers/kubernetes/machine-labels.ts';
import { nodePoolMachines } from '#providers/kubernetes/machines.ts';
import { upstreamPath } from '../upstream.ts';
import { karpenterTypes } from './karpenter-types.ts';

const AWS = 'karpenter.k8s.aws/instance-';
const published = karpenterTypes();
const keys = [...new Set([...published.values()].flatMap(Object.keys))].filter((key) =>
  /^(karpenter\.k8s\.aws|(node\.)?kubernetes\.io)\//.test(key),
);
const applied = keys.filter((key) => machineLabel(key) || key === 'kubernetes.io/os');

/** EC2 reports less memory for these than AWS's Spot Advisor, which the catalogue follows. */
const DISPUTED_MEMORY = ['m1.medium', 'r3.large'];

const HOLDS = {
  In: (label, values) => values.includes(label),
  NotIn: (label, values) => !values.includes(label),
  Exists: (label) => label !== undefined,
  DoesNotExist: (label) => label === undefined,
  Gt: (label, [bound]) => Number(label) > Number(bound),
  Lt: (label, [bound]) => Number(label) < Number(bound),
};

/** Each published value by itself, and some of them under the other operators. */
function requirementsOn(key) {
  const values = [...new Set([...published.values()].flatMap((labels) => labels[key] ?? []))];
  const some = values.filter((_, index) => index % Math.ceil(values.length / 12) === 0);
  const operators = values.every((value) => /^\d+$/.test(value)) ? ['NotIn', 'Gt', 'Lt'] : ['NotIn'];
  return [
    ...values.map((value) => ({ key, operator: 'In', values: [value] })),
    ...operators.flatMap((operator) => some.map((value) => ({ key, operator, values: [value] }))),
    ...['Exists', 'DoesNotExist'].map((operator) => ({ key, operator, values: [] })),
  ];
}

it('applies every label that Karpenter publishes, but for these', () => {
  expect(published.size).toBeGreaterThan(1300);
  expect(keys.filter((key) => !applied.includes(key)).toSorted()).toEqual(
    [
      'accelerator-count',
      'cpu-sustained-clock-speed-mhz',
      'ebs-bandwidth',
      'encryption-in-transit-supported',
      'gpu-memory',
      'network-bandwidth',
    ].map((name) => AWS + name),
  );
});

describe.each([
  ['the built-in table', async () => undefined],
  ['loaded prices', () => loadCloud('aws', folderReader(upstreamPath('catalog')))],
])('with %s', (_, load) => {
  // In a region that the catalogue knows nothing of, availability narrows nothing.
  const catalog = load().then((prices) => buildCatalog('aws', prices, ['xx-test-1']));

  it.each(applied)('a requirement on %s matches the types that Karpenter gives the label', async (key) => {
    const compared = [...published].filter(
      ([type]) => key !== `${AWS}memory` || !DISPUTED_MEMORY.includes(type),
    );
    const wrong = [];
    for (const requirement of requirementsOn(key)) {
      const { operator, values } = requirement;
      // Karpenter's page is for a Linux image, which we cannot assume.
      if (key === 'kubernetes.io/os' && operator === 'NotIn') continue;
      const pool = { spec: { template: { spec: { requirements: [requirement] } } } };
      const ours = new Set(typesOf(evaluate(await catalog, await nodePoolMachines(pool, async () => []))));
      for (const [type, labels] of compared) {
        if (ours.has(type) !== HOLDS[operator](labels[key], values))
          wrong.push(`${type}: ${operator} ${values.join()}`);
      }
    }
    expect(wrong.slice(0, 20)).toEqual([]);
  });
});
