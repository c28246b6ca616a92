import { Badge as MantineBadge } from '@mantine/core';
import type { ReactNode } from 'react';

export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger' | 'info';

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <MantineBadge component="span" variant="light" color="tone" data-tone={tone}>
      {children}
    </MantineBadge>
  );
}
