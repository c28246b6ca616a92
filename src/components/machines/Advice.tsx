import { Button } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MachineReport, Saving } from '#core/api/machines.ts';
import { counted } from '#core/form/words.ts';
import type { Issue } from '#core/issue.ts';
import type { Edit } from '#core/machines/query.ts';
import classes from './Advice.module.css';
import { Hourly } from './Hourly.tsx';
import shared from './shared.module.css';

const MOST_WARNINGS = 4;

interface Applying {
  isStale: boolean;
  onApply: ((edits: Edit[]) => void) | undefined;
}

/** A change that can be made to the draft: a button in the editor, and plain words elsewhere. */
function Proposal({
  label,
  edits,
  isStale,
  onApply,
}: Applying & { label: string; edits: Edit[] }): ReactNode {
  if (!onApply) return <p className={classes.words}>{label}</p>;
  return (
    <Button
      size="xs"
      variant="default"
      classNames={{ root: classes.button, label: classes.label }}
      aria-disabled={isStale}
      onClick={() => onApply(edits)}
    >
      {label}
    </Button>
  );
}

export function Clashes({
  report: { reasons, fixes },
  ...applying
}: Applying & { report: MachineReport }): ReactNode {
  if (reasons.length === 0) return null;
  return (
    <div className={classes.clashes} data-tone="warning">
      {reasons.map(({ message }) => (
        <p key={message}>{message}</p>
      ))}
      {fixes.length > 0 && (
        <ul aria-label="Fixes">
          {fixes.map(({ label, count, edits }) => (
            <li key={label}>
              <Proposal label={`${label}: ${counted(count, 'type')}`} edits={edits} {...applying} />
            </li>
          ))}
        </ul>
      )}
      <p className={shared.note}>
        {applying.onApply ? 'You can still save, since' : 'Pods may stay pending, though'} the catalogue may
        be out of date.
      </p>
    </div>
  );
}

export function Warnings({ warnings }: { warnings: Issue[] }): ReactNode {
  if (warnings.length === 0) return null;
  const hidden = warnings.length - MOST_WARNINGS;
  return (
    <ul className={classes.warnings} aria-label="Warnings">
      {warnings.slice(0, MOST_WARNINGS).map(({ message }, index) => (
        <li key={index}>
          <TriangleAlert size={14} />
          {message}
        </li>
      ))}
      {hidden > 0 && <li className="ff-dim">and {hidden} more</li>}
    </ul>
  );
}

export function Savings({ savings, ...applying }: Applying & { savings: Saving[] }): ReactNode {
  if (savings.length === 0) return null;
  return (
    <div>
      <h3 className="ff-caps">Ways to save</h3>
      <ul className={classes.savings}>
        {savings.map(({ label, percent, example: { from, to }, edits, catch: caveat }) => (
          <li key={label}>
            <div className={classes.offer}>
              <Proposal label={label} edits={edits} {...applying} />
              <strong>about {percent}% less</strong>
            </div>
            <p>
              <span className="ff-mono">{to.type}</span> {to.capacity === 'spot' && 'spot '}
              at <Hourly price={to} /> an hour, against <Hourly price={from} />
              {from.type !== to.type && (
                <>
                  {' '}
                  for <span className="ff-mono">{from.type}</span>
                </>
              )}
              . {caveat}
            </p>
          </li>
        ))}
      </ul>
    </div>
  );
}
