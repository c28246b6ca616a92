import { Box, Button } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { counted } from '#core/form/words.ts';
import { REFRESH_INTERVAL, useRead } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';

/** Tells the user, wherever they are by then, that a save which was acknowledged has been undone. */
export function OverwrittenSaves(): ReactNode {
  const { pathname } = useLocation();
  const { data } = useRead('history/overwritten', undefined, {
    refetchInterval: REFRESH_INTERVAL,
  });
  const [dismissed, setDismissed] = useLocalStorage<string[]>({
    key: 'fleetform.dismissed',
    defaultValue: [],
    getInitialValueInEffect: false,
  });
  const items = data?.items ?? [];
  const dismiss = (id: string): void =>
    setDismissed(items.map((item) => item.id).filter((each) => each === id || dismissed.includes(each)));

  return items.map(({ id, resource, cluster, overwritten }) => {
    const page = links.detail(resource);
    // The resource's own pages say it themselves.
    if (!overwritten || dismissed.includes(id) || [page, `${page}/edit`].includes(pathname)) return null;
    const actions = (
      <>
        <Button component={Link} to={links.detail(resource, 'history')} variant="default" size="xs">
          See what changed
        </Button>
        <Button variant="subtle" size="xs" onClick={() => dismiss(id)}>
          Dismiss
        </Button>
      </>
    );
    return (
      <Box key={id} mb={20}>
        <Notice
          tone="warning"
          role="alert"
          title={`Your save of ${resource.name} was overwritten`}
          actions={actions}
        >
          An earlier write by {overwritten.actor} landed late, <RelativeTime at={overwritten.at} />, and undid{' '}
          {counted(overwritten.paths.length, 'change')} of yours in {cluster ?? resource.connection}.
        </Notice>
      </Box>
    );
  });
}
