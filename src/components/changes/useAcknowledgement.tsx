import { Checkbox } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { StoredChange } from '#core/api/changes.ts';
import { acknowledgementOf } from '#src/components/review/parts.tsx';
import { useStranding } from '#src/components/workloads/useStranding.tsx';
import { isPlanned } from './items.ts';

export interface Acknowledgement {
  /** What is yet to be ticked before this very change can be applied. */
  missing: string | undefined;
  checkbox: ReactNode;
}

/** The ticks that applying a disruptive or stranding change needs. */
export function useAcknowledgement({ items, digest }: StoredChange, isOutdated: boolean): Acknowledgement {
  const [acknowledged, setAcknowledged] = useState<string>();
  const plans = items
    .filter(isPlanned)
    .filter(({ state }) => ['pending', 'stale', 'failed'].includes(state))
    .map(({ plan }) => plan);
  const disruptive = plans.filter(({ consequences }) => consequences.disruptive);
  // A tick on plans that are about to be replaced would vanish with them.
  const checked = acknowledged === digest && !isOutdated;
  const stranding = useStranding(plans, isOutdated ? undefined : digest);
  const lacks = [
    disruptive.length > 0 && !checked && '“I understand”',
    !stranding.given && '“I accept”',
  ].filter(Boolean);
  return {
    missing: lacks.length > 0 ? `Tick ${lacks.join(' and ')} first.` : undefined,
    checkbox: (disruptive.length > 0 || stranding.checkbox) && (
      <>
        {disruptive.length > 0 && (
          <Checkbox
            label={acknowledgementOf(disruptive)}
            checked={checked}
            disabled={isOutdated}
            onChange={() => setAcknowledged(checked ? undefined : digest)}
          />
        )}
        {stranding.checkbox}
      </>
    ),
  };
}
