import { CircleDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import { inSentence } from '#core/form/words.ts';
import classes from './Workloads.module.css';

/** What an answer about pods leaves out. It is never folded away. */
export function NotChecked({ gaps }: { gaps: string[] }): ReactNode {
  if (gaps.length === 0) return null;
  return (
    <div className="ff-with-icon ff-secondary">
      <CircleDashed size={14} />
      <div>
        <p>Not checked{gaps.length === 1 && `: ${inSentence(gaps[0] ?? '')}`}</p>
        {gaps.length > 1 && (
          <ul className={classes.list}>
            {gaps.map((gap) => (
              <li key={gap}>{gap}</li>
            ))}
          </ul>
        )}
      </div>
    </div>
  );
}
