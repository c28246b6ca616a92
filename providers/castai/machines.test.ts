import { expect, it } from 'vitest';
import { reportOn, triedFixes, typesIn } from '../catalog/testing/match.ts';
import { templateMachines } from './machines.ts';

const queryOf = (template) => templateMachines(template, 'aws', 'eu-west-1');
const including = (family, more) => ({ constraints: { instanceFamilies: { include: [family] }, ...more } });

it('reads memory in MiB, and bare metal as three states', () => {
  const types = (bareMetal) =>
    typesIn(queryOf(including('m5', { minMemory: 384 * 1024, bareMetal }))).toSorted();
  expect([null, true, false].map(types)).toEqual([
    ['m5.24xlarge', 'm5.metal'],
    ['m5.metal'],
    ['m5.24xlarge'],
  ]);
});

it.each([
  ['m6g', '/constraints/architectures', 'Allow arm64', 9],
  ['t3', '/constraints/burstable', 'Allow burstable types', 7],
])('blames a default for shutting out %s', async (family, path, label, count) => {
  const [reason] = reportOn(queryOf(including(family))).reasons;
  expect(reason).toEqual({
    paths: ['/constraints/instanceFamilies/include', path],
    message: expect.stringContaining('(the default)'),
  });
  expect((await triedFixes(including(family), queryOf))[0]).toEqual({
    label,
    promised: count,
    matched: count,
  });
});

it('buys on demand while neither switch is on, and keeps that when spot is allowed', () => {
  const { items, savings } = reportOn(queryOf(including('m5')));
  expect(items[0].spot).toBe('not-allowed');
  expect(savings[0].edits).toEqual([
    { path: '/constraints/onDemand', value: true },
    { path: '/constraints/spot', value: true },
  ]);
});

it('counts the CPU limit only while it is on', () => {
  const limit = (cpuLimitEnabled) =>
    queryOf({ constraints: { resourceLimits: { cpuLimitEnabled, cpuLimitMaxCores: 20 } } }).limit;
  expect([limit(true)?.amount, limit(false)]).toEqual([20, undefined]);
});
