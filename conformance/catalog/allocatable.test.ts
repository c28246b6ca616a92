import { expect, it } from 'vitest';
import { quantityAmount } from '#core/quantity.ts';
import { awsAllocatable } from '#providers/kubernetes/overlays/karpenter/allocatable.ts';
import { AWS_MACHINES } from '#providers/kubernetes/testing/pods.ts';
import { karpenterAllocatable } from './karpenter-types.ts';

it("holds what Karpenter's reference gives each type within its bounds", () => {
  const published = karpenterAllocatable();
  const machines = AWS_MACHINES.filter(({ type }) => published.has(type));
  const outside = machines.flatMap((machine) => {
    const { least, most } = awsAllocatable(machine, undefined);
    return Object.keys(most).flatMap((name) => {
      const theirs = quantityAmount(published.get(machine.type)![name]) ?? 0;
      const isWithin = theirs >= least[name]! - 1e-9 && theirs <= most[name]! + 1e-9;
      return isWithin ? [] : `${machine.type} ${name}: ${theirs} is not from ${least[name]} to ${most[name]}`;
    });
  });
  expect(machines.length).toBeGreaterThan(700);
  expect(outside).toEqual([]);
});
