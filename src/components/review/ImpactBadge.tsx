import type { ReactNode } from 'react';
import type { Impact } from '#core/schema/annotations.ts';
import { Badge, type Tone } from '#src/components/ui/Badge.tsx';

const LOOKS: Record<Impact, { words: string; tone: Tone }> = {
  none: { words: 'No effect on nodes', tone: 'accent' },
  'new-nodes': { words: 'New nodes only', tone: 'info' },
  'running-nodes': { words: 'Affects running nodes', tone: 'warning' },
  'replaces-nodes': { words: 'Replaces nodes', tone: 'danger' },
  unknown: { words: 'Effect unknown', tone: 'warning' },
};

export function ImpactBadge({ impact, likely }: { impact: Impact; likely?: boolean }): ReactNode {
  const { words, tone } = LOOKS[impact];
  return (
    <Badge tone={tone}>{likely && impact !== 'unknown' ? `Likely: ${words.toLowerCase()}` : words}</Badge>
  );
}
