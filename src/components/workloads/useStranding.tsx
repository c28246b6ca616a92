import { Checkbox } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Plan } from '#core/api/writes.ts';
import { counted } from '#core/form/words.ts';

/** Stranding a workload needs a tick of its own. It holds for one `digest`, and for none while that is undefined. */
export function useStranding(
  plans: Plan[],
  digest: string | undefined,
): { given: boolean; checkbox: ReactNode } {
  const [accepted, setAccepted] = useState<string>();
  const stranded = new Set(
    plans.flatMap(({ target, workloads }) =>
      (workloads?.stranded ?? []).map(({ namespace, kind, name }) =>
        JSON.stringify([target.cluster, namespace, kind, name]),
      ),
    ),
  );
  const checked = digest !== undefined && accepted === digest;
  return {
    given: stranded.size === 0 || checked,
    checkbox: stranded.size > 0 && (
      <Checkbox
        label={`I accept that ${counted(stranded.size, 'workload')} will fit no pool`}
        checked={checked}
        disabled={digest === undefined}
        onChange={() => setAccepted(checked ? undefined : digest)}
      />
    ),
  };
}
