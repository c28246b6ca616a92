import { Button, Group } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { counted, formatCount } from '#core/form/words.ts';
import { onDemand } from '#src/components/ui/onDemand.tsx';
import classes from '#src/components/list/List.module.css';
import type { Selection } from './useSelection.ts';

const BulkEditDialog = onDemand(async () => (await import('./BulkEditDialog.tsx')).BulkEditDialog);

interface Props {
  selection: Selection;
  total: number;
  searched: string;
  /** What the list may have missed. */
  unread: string | undefined;
}

/** It is drawn under the table, and comes before it for Tab, which would otherwise have to pass every row. */
export function SelectionBar({ selection, total, searched, unread }: Props): ReactNode {
  const [editing, setEditing] = useState(false);
  const { resources } = selection;
  if (resources.length === 0) return null;
  return (
    <div role="group" aria-label="Selection" className={classes.selection}>
      <Group gap="8px 12px">
        <b aria-live="polite">{formatCount(resources.length)} selected</b>
        {resources.length < total && (
          <Button
            variant="subtle"
            size="compact-sm"
            loading={selection.isTakingAll}
            onClick={selection.takeAll}
          >
            Select all {formatCount(total)}
          </Button>
        )}
        <Button variant="subtle" size="compact-sm" onClick={selection.clear}>
          Select none
        </Button>
        <Button ml="auto" size="xs" onClick={() => setEditing(true)}>
          Edit {counted(resources.length, 'resource')}
        </Button>
      </Group>
      {editing && (
        <BulkEditDialog
          resources={resources}
          searched={searched}
          unread={unread}
          onClose={() => setEditing(false)}
        />
      )}
    </div>
  );
}
