import { expect, test } from 'vitest';
import { QUICK_FAULT_NAMES } from './soak/faults.ts';
import { soakWaves } from './soak/waves.ts';

test(
  'two replicas, killed in mid-wave, lose no item, send none twice and none unapproved',
  { timeout: 240_000 },
  async () => {
    const options = { seed: 1, changes: 3, itemsEach: 12, killAtWrites: [5, 18], hangs: false };
    const { faults, kills, states, webhooks, violations } = await soakWaves(options);
    expect(Object.entries(violations).filter(([, found]) => found.length > 0)).toEqual([]);
    // It proves something only if it met every fault, and items still went through.
    expect([kills, Object.keys(faults).toSorted()]).toEqual([2, QUICK_FAULT_NAMES.toSorted()]);
    expect(webhooks).toBeGreaterThan(6);
    expect(states.stale).toBe(3);
    expect(states.applied).toBeGreaterThan(18);
  },
);
