import type { ChangeState, ItemState } from '#core/api/changes.ts';
import type { Tone } from '#src/components/ui/Badge.tsx';

interface Look {
  label: string;
  tone: Tone;
}

export const CHANGE_STATES: Record<ChangeState, Look> = {
  proposed: { label: 'Needs approval', tone: 'warning' },
  ready: { label: 'Ready', tone: 'accent' },
  applying: { label: 'Applying', tone: 'info' },
  'in-git': { label: 'In Git', tone: 'info' },
  applied: { label: 'Applied', tone: 'success' },
  stopped: { label: 'Stopped', tone: 'danger' },
  rejected: { label: 'Rejected', tone: 'neutral' },
};

/** In the order of a progress bar. */
export const ITEM_STATES: Record<ItemState, Look> = {
  applied: { label: 'Applied', tone: 'success' },
  'in-git': { label: 'In Git', tone: 'info' },
  failed: { label: 'Failed', tone: 'danger' },
  unknown: { label: 'Outcome unknown', tone: 'warning' },
  stale: { label: 'Stale', tone: 'warning' },
  pending: { label: 'Not sent', tone: 'neutral' },
  skipped: { label: 'Skipped', tone: 'neutral' },
};

/** The title of a notice about what an edit or a revert leaves undone. */
export const CAVEAT_TITLE = 'It does not do all that was asked';

export const CEILING_TITLE = 'It can cost more at its limit';
