import { ActionIcon, Group } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useGateway } from '#src/api/context.ts';
import { messageOf } from '#src/api/error.ts';
import { useRefreshAll } from '#src/api/queries.ts';
import { useToast } from '#src/app/toasts.tsx';
import { RelativeTime } from './RelativeTime.tsx';

interface Props {
  at: string | number | null | undefined;
  /** The latest attempt to refresh failed, so what is shown is old. */
  failed: boolean;
  /** False where a read does not come from the index, so there is nothing to wait for. */
  indexed?: boolean;
}

export function Freshness({ at, failed, indexed = true }: Props): ReactNode {
  const refreshAll = useRefreshAll();
  const gateway = useGateway();
  const toast = useToast();
  const { mutate: refresh, isPending: refreshing } = useMutation({
    async mutationFn() {
      if (indexed) await gateway.request('POST', 'refresh', { query: { wait: true } });
    },
    onError: (error) =>
      toast(`The refresh failed, so this may be out of date. ${messageOf(error)}`, 'danger'),
    onSettled: refreshAll,
  });
  // Where no connection has answered yet there is no time to show, and all the more reason to refresh.
  if (!at && at !== null) return null;
  return (
    <Group gap={4} wrap="nowrap" flex="none" fz="xs" c={failed ? 'var(--ff-warning)' : 'dimmed'}>
      {refreshing && <span>Refreshing…</span>}
      {!refreshing && at && (
        <span>
          {failed ? 'Cannot refresh. Last read' : 'Refreshed'} <RelativeTime at={at} />
        </span>
      )}
      <ActionIcon
        variant="subtle"
        size={26}
        aria-label="Refresh"
        aria-disabled={refreshing}
        onClick={refreshing ? undefined : () => refresh()}
      >
        <RefreshCw size={13} className={refreshing ? 'ff-spin' : undefined} />
      </ActionIcon>
    </Group>
  );
}
