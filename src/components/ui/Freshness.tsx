import { ActionIcon, Group } from '@mantine/core';
import { RefreshCw } from 'lucide-react';
import { useTransition, type ReactNode } from 'react';
import { useRefreshAll } from '#src/api/queries.ts';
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
    <Group gap={4} wrap="nowrap" flex="none" fz="xs" c={failed ? 'var(--ff-warning)' : 'dimmed'}>
      <span>
        {failed ? 'Cannot refresh. Last read' : 'Refreshed'} <RelativeTime at={at} />
      </span>
      <ActionIcon variant="subtle" size={26} aria-label="Refresh" onClick={() => startRefresh(refreshAll)}>
        <RefreshCw size={13} className={refreshing ? 'ff-spin' : undefined} />
      </ActionIcon>
    </Group>
  );
}
