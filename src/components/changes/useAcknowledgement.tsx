import { Checkbox } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { StoredChange } from '#core/api/changes.ts';
import { acknowledgementOf } from '#src/components/review/parts.tsx';
import { isPlanned } from './items.ts';

export interface Acknowledgement {
  /** Nothing left to send is disruptive, or this very change has been acknowledged. */
  given: boolean;
  checkbox: ReactNode;
}

/** The "I understand" that applying a disruptive change needs. */
export function useAcknowledgement({ items, digest }: StoredChange, isOutdated: boolean): Acknowledgement {
  const [acknowledged, setAcknowledged] = useState<string>();
  const disruptive = items
    .filter(isPlanned)
    .filter(
      ({ state, plan }) => ['pending', 'stale', 'failed'].includes(state) && plan.consequences.disruptive,
    );
  // A tick on plans that are about to be replaced would vanish with them.
  const checked = acknowledged === digest && !isOutdated;
  return {
    given: disruptive.length === 0 || checked,
    checkbox: disruptive.length > 0 && (
      <Checkbox
        label={acknowledgementOf(disruptive.map(({ plan }) => plan))}
        checked={checked}
        disabled={isOutdated}
        onChange={() => setAcknowledged(checked ? undefined : digest)}
      />
    ),
  };
}
