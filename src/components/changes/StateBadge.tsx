import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChangeSummary } from '#core/api/changes.ts';
import { Badge } from '#src/components/ui/Badge.tsx';
import { CHANGE_STATES } from './words.ts';

export function StateBadge({ change: { state, author, rejected } }: { change: ChangeSummary }): ReactNode {
  const { label, tone } = CHANGE_STATES[state];
  return (
    <Badge tone={tone}>
      {state === 'applying' && <LoaderCircle size={11} className="ff-spin" />}
      {rejected?.by === author ? 'Withdrawn' : label}
    </Badge>
  );
}
