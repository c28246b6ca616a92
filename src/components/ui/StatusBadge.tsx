import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { State, Status } from '#core/api/resources.ts';
import { Badge, type Tone } from './Badge.tsx';

export const STATE_TONES: Record<State, Tone> = {
  ready: 'success',
  pending: 'info',
  failing: 'danger',
  deleting: 'warning',
  unknown: 'neutral',
};

export const isChanging = (state: State): boolean => state === 'pending' || state === 'deleting';

export function StatusBadge({ status }: { status: Pick<Status, 'state' | 'label'> }): ReactNode {
  return (
    <Badge tone={STATE_TONES[status.state]}>
      {isChanging(status.state) && <LoaderCircle size={11} className="ff-spin" />}
      <span className="ff-truncate">{status.label}</span>
    </Badge>
  );
}
