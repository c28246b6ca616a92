import { Box, Checkbox } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { StoredChange } from '#core/api/changes.ts';
import { capitalise } from '#core/form/words.ts';
import { acknowledgementOf } from '#src/components/review/parts.tsx';
import { useStranding } from '#src/components/workloads/useStranding.tsx';
import { isPlanned } from './items.ts';
import { doubtAbout, refusalsAmong } from './refusals.ts';

export interface Acknowledgement {
  /** What is yet to be ticked before this very change can be applied. */
  missing: string | undefined;
  checkbox: ReactNode;
  /** What skipped items say against the rest, for someone who decides without applying. */
  warning: ReactNode;
}

/** The ticks that applying a disruptive, stranding or partly refused change needs. */
export function useAcknowledgement({ items, digest }: StoredChange, isOutdated: boolean): Acknowledgement {
  const [acknowledged, setAcknowledged] = useState<string>();
  const plans = items
    .filter(isPlanned)
    .filter(({ state }) => ['pending', 'stale', 'failed'].includes(state))
    .map(({ plan }) => plan);
  const disruptive = plans.filter(({ consequences }) => consequences.disruptive);
  const doubt = plans.length > 0 ? doubtAbout(refusalsAmong(items)) : undefined;
  const statements = [
    disruptive.length > 0 && acknowledgementOf(disruptive),
    doubt !== undefined && `I understand that ${doubt}`,
  ].filter((statement) => statement !== false);
  // A tick on plans that are about to be replaced would vanish with them.
  const checked = acknowledged === digest && !isOutdated;
  const stranding = useStranding(plans, isOutdated ? undefined : digest);
  const lacks = [
    statements.length > 0 && !checked && '“I understand”',
    !stranding.given && '“I accept”',
  ].filter(Boolean);
  return {
    missing: lacks.length > 0 ? `Tick ${lacks.join(' and ')} first.` : undefined,
    warning: doubt !== undefined && <small data-tone="warning">{capitalise(doubt)}.</small>,
    checkbox: (statements.length > 0 || stranding.checkbox) && (
      <>
        {statements.length > 0 && (
          <Checkbox
            label={statements.map((statement) => (
              <Box key={statement} component="span" display="block">
                {statement}
              </Box>
            ))}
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
