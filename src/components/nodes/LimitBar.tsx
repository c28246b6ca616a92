import { Progress } from '@mantine/core';
import type { ReactNode } from 'react';
import { NEAR_LIMIT } from '#core/near-limit.ts';

/** vCPUs against their limit. A limit of 0 leaves no room. */
export function LimitBar({
  used,
  limit,
  size = 6,
}: {
  used: number;
  limit: number;
  size?: number;
}): ReactNode {
  const percent = limit > 0 ? Math.min(100, (100 * used) / limit) : 100;
  return (
    <Progress
      size={size}
      value={Math.floor(percent)}
      color={percent >= 100 * NEAR_LIMIT ? 'var(--ff-warning)' : undefined}
      aria-label="vCPUs against the limit"
    />
  );
}
