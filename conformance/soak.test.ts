import { expect, test } from 'vitest';
import { FAULT_NAMES } from './soak/faults.ts';
import { soak } from './soak/soak.ts';

test(
  'a short soak loses no save, creates nothing twice and leaks no secret',
  { timeout: 360_000 },
  async () => {
    const { faults, outcomes, creates, violations } = await soak({
      seed: 1,
      editors: 20,
      saves: 150,
      kills: 2,
    });
    expect(Object.entries(violations).filter(([, found]) => found.length > 0)).toEqual([]);
    // It proves something only if it met every fault, and saves still went through.
    expect(Object.keys(faults).toSorted()).toEqual(FAULT_NAMES.toSorted());
    expect(outcomes.acknowledged).toBeGreaterThan(50);
    expect(outcomes.internal).toBeUndefined();
    expect(creates).toBeGreaterThan(5);
  },
);
