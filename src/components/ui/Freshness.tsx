import { ActionIcon } from '@mantine/core';
import { RefreshCw } from 'lucide-react';
import { useTransition, type ReactNode } from 'react';
import { useRefreshAll } from '#src/api/queries.ts';
import classes from './Freshness.module.css';
import { RelativeTime } from './RelativeTime.tsx';

interface Props {
  at: string | number | null | undefined;
  /** The latest attempt to refresh failed, so what is shown is old. */
  failed: boolean;
}

export function Freshness({ at, failed }: Props): ReactNode {
  const refreshAll = useRefreshAll();
  const [refreshing, startRefresh] = useTransition();
  if (!at) return null;
  return (
    <div className={classes.freshness} data-tone={failed ? 'warning' : undefined}>
      <span>
        {failed ? 'Cannot refresh. Last read' : 'Refreshed'} <RelativeTime at={at} />
      </span>
      <ActionIcon variant="subtle" size={26} aria-label="Refresh" onClick={() => startRefresh(refreshAll)}>
        <RefreshCw size={13} className={refreshing ? 'ff-spin' : undefined} />
      </ActionIcon>
    </div>
  );
}
