import { Box, Button, Group, Stack } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { MachineReport, Saving } from '#core/api/machines.ts';
import { counted } from '#core/form/words.ts';
import type { Issue } from '#core/issue.ts';
import type { Edit } from '#core/machines/query.ts';
import { formatSums } from '#core/machines/money.ts';
import classes from './Advice.module.css';
import { percentOff } from './format.ts';
import { Hourly } from './Hourly.tsx';
import { useIsStale } from './Stale.tsx';

const MOST_WARNINGS = 4;

interface Applying {
  onApply: ((edits: Edit[]) => void) | undefined;
}

/** A change that can be made to the draft: a button in the editor, and plain words elsewhere. */
function Proposal({ label, edits, onApply }: Applying & { label: string; edits: Edit[] }): ReactNode {
  const isStale = useIsStale();
  if (!onApply) return <b>{label}</b>;
  return (
    <Button
      size="xs"
      variant="default"
      className={classes.proposal}
      aria-disabled={isStale}
      // Edits that were worked out for an older draft could undo what was typed since.
      onClick={isStale ? undefined : () => onApply(edits)}
    >
      {label}
    </Button>
  );
}

export const Clashes = memo(function Clashes({
  reasons,
  fixes,
  ...applying
}: Applying & Pick<MachineReport, 'reasons' | 'fixes'>): ReactNode {
  if (reasons.length === 0) return null;
  return (
    <Stack gap={10} className={classes.clashes}>
      {reasons.map(({ message }) => (
        <p key={message}>{message}</p>
      ))}
      {fixes.length > 0 && (
        <Stack component="ul" aria-label="Fixes" gap={6}>
          {fixes.map(({ label, count, edits }) => (
            <li key={label}>
              <Proposal label={`${label}: ${counted(count, 'type')}`} edits={edits} {...applying} />
            </li>
          ))}
        </Stack>
      )}
      <p className="ff-note">
        {applying.onApply ? 'You can still save, since' : 'Pods may stay pending, though'} the catalogue may
        be out of date.
      </p>
    </Stack>
  );
});

export const Warnings = memo(function Warnings({ warnings }: { warnings: Issue[] }): ReactNode {
  if (warnings.length === 0) return null;
  const hidden = warnings.length - MOST_WARNINGS;
  return (
    <Stack component="ul" aria-label="Warnings" gap={6} fz="xs" className="ff-secondary">
      {warnings.slice(0, MOST_WARNINGS).map(({ message }, index) => (
        <li key={index} className="ff-with-icon">
          <TriangleAlert size={14} color="var(--ff-warning)" />
          {message}
        </li>
      ))}
      {hidden > 0 && <li className="ff-dim">and {hidden} more</li>}
    </Stack>
  );
});

export const Savings = memo(function Savings({
  savings,
  ...applying
}: Applying & { savings: Saving[] }): ReactNode {
  if (savings.length === 0) return null;
  return (
    <div>
      <h3 className="ff-caps">Ways to save</h3>
      <Stack component="ul" gap={14} mt={8}>
        {savings.map((saving) => (
          <li key={saving.id}>
            <Group justify="space-between" gap="4px 12px">
              <Proposal label={saving.label} edits={saving.edits} {...applying} />
              {saving.saved && <strong data-tone="success">{formatSums(saving.saved)} less a month</strong>}
            </Group>
            <Box component="p" mt={5} fz={12} className="ff-secondary">
              {saving.cost ? (
                `Its nodes would cost ${formatSums(saving.cost.after)}: ${percentOff(saving)}`
              ) : (
                <Example {...saving.example} />
              )}
              . {saving.catch}
            </Box>
          </li>
        ))}
      </Stack>
    </div>
  );
});

/** Without running nodes there is no sum to promise, only prices to compare. */
function Example({ from, to }: Saving['example']): ReactNode {
  return (
    <>
      <span className="ff-mono">{to.type}</span> {to.capacity === 'spot' && 'spot '}
      at <Hourly price={to} /> an hour, against <Hourly price={from} />
      {from.type !== to.type && (
        <>
          {' '}
          for <span className="ff-mono">{from.type}</span>
        </>
      )}
    </>
  );
}
