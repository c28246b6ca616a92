import { Button } from '@mantine/core';
import { Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Overview } from '#core/api/overview.ts';
import { BUSY_REFRESH_INTERVAL, REFRESH_INTERVAL, useRead } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { useSearchState } from '#src/app/searchState.ts';
import { NewResourceButton } from '#src/components/list/NewResourceButton.tsx';
import { Answers, Changing, NearLimit } from '#src/components/overview/Answers.tsx';
import { HealthyLine, Unhealthy } from '#src/components/overview/ConnectionHealth.tsx';
import { ConnectionTable } from '#src/components/overview/ConnectionTable.tsx';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Freshness } from '#src/components/ui/Freshness.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';

/** As many as fit above the fold of a laptop, and as many as the gateway gives. */
const ROWS = { first: 5, all: 500 };

const isFilling = ({ unhealthy, usage }: Overview): boolean =>
  usage.pending > 0 || unhealthy.some(({ health }) => health.state === 'loading');

const back = (
  <Button component={Link} to={links.overview()} variant="default">
    Back to the overview
  </Button>
);

export function OverviewPage(): ReactNode {
  const [{ show }] = useSearchState(['show']);
  if (show !== 'connections')
    return <Summary only={show === 'near-limit' || show === 'changing' ? show : undefined} />;
  return (
    <>
      <PageHeader title="Connections" actions={back} />
      <ConnectionTable />
    </>
  );
}

function Summary({ only }: { only: 'near-limit' | 'changing' | undefined }): ReactNode {
  const { data, error, refetch } = useRead(
    'overview',
    { rows: only ? ROWS.all : ROWS.first },
    {
      refetchInterval: ({ state }) =>
        state.data && isFilling(state.data) ? BUSY_REFRESH_INTERVAL : REFRESH_INTERVAL,
    },
  );
  if (!data) return error ? <ErrorState page error={error} onRetry={refetch} /> : <Loading page />;
  if (data.connections === 0) {
    return (
      <EmptyState page icon={Unplug} title="No connections">
        None is configured, or none is within your access.
      </EmptyState>
    );
  }

  const listed = only && (only === 'changing' ? data.changing : data.nearLimit);
  return (
    <>
      <PageHeader
        title="Overview"
        description={<HealthyLine {...data} />}
        actions={
          <>
            <Freshness at={data.refreshedAt} failed={error !== null} />
            {only ? back : <NewResourceButton />}
          </>
        }
      />
      <Unhealthy {...data} />
      {only === undefined && <Answers overview={data} />}
      {only === 'near-limit' && <NearLimit overview={data} alone />}
      {only === 'changing' && <Changing overview={data} alone />}
      {listed && listed.total > listed.items.length && (
        <p className="ff-dim">These are the first {listed.items.length}.</p>
      )}
    </>
  );
}
