import { Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '#core/form/words.ts';

interface Props {
  count: number;
  /** The panel is out of sight at any width, and not only where it sits under the form. */
  covered: boolean;
  onClick: () => void;
}

/** Keeps the number of matching machines in view where their panel is not, and leads to it. */
export function MachinesLink({ count, covered, onClick }: Props): ReactNode {
  return (
    <button
      type="button"
      className="ff-text-button"
      data-when-narrow={!covered}
      data-tone={count === 0 ? 'warning' : 'accent'}
      onClick={onClick}
    >
      <Server size={14} />
      {count === 0 ? 'No machine type' : counted(count, 'machine type')}
    </button>
  );
}
