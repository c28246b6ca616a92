import { Button, Stack } from '@mantine/core';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Cluster } from '#core/api/clusters.ts';
import { formatCount } from '#core/form/words.ts';
import { useCluster } from '#src/api/clusters.ts';
import { hasCode } from '#src/api/error.ts';
import { useHistory } from '#src/api/history.ts';
import { links } from '#src/app/links.ts';
import { useCurrentPage } from '#src/app/currentPage.ts';
import { ClusterFigures } from '#src/components/clusters/ClusterFigures.tsx';
import { Health } from '#src/components/clusters/ClusterTable.tsx';
import { unreadNote } from '#src/components/clusters/gaps.ts';
import { Labels } from '#src/components/clusters/Labels.tsx';
import { Members } from '#src/components/clusters/Members.tsx';
import { PoolTable } from '#src/components/clusters/PoolTable.tsx';
import { ResourceLinks } from '#src/components/clusters/ResourceLinks.tsx';
import { ResourcesByKind } from '#src/components/clusters/ResourcesByKind.tsx';
import { Timeline } from '#src/components/history/Timeline.tsx';
import { ConnectionErrors } from '#src/components/list/ConnectionErrors.tsx';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Freshness } from '#src/components/ui/Freshness.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';
import { Section } from '#src/components/ui/Section.tsx';
import { PendingPods } from '#src/components/workloads/PendingPods.tsx';

const RECENT_CHANGES = 6;

export function ClusterPage(): ReactNode {
  const read = useCluster(useCurrentPage().cluster ?? '');
  const { data: cluster, error } = read;
  if (hasCode(error, 'not-found')) {
    const way = (
      <Button component={Link} to={links.clusters()} variant="default">
        See all clusters
      </Button>
    );
    return (
      <EmptyState page icon={SearchX} title="No such cluster" actions={way}>
        {error?.message}
      </EmptyState>
    );
  }
  if (!cluster) return error ? <ErrorState page error={error} onRetry={read.refetch} /> : <Loading page />;

  const { name, pools, others, notReady } = cluster;
  const rest = ({ items, total }: Cluster['pools']): ReactNode =>
    total > items.length && (
      <Link className="ff-link" to={links.list({ cluster: name })}>
        {formatCount(items.length)} of {formatCount(total)} shown
      </Link>
    );
  return (
    <>
      <PageHeader
        eyebrow="Cluster"
        title={name}
        badge={<Health cluster={cluster} />}
        description={<Labels labels={cluster.labels} />}
        actions={
          <>
            <Freshness at={cluster.refreshedAt} failed={read.isError} />
            <Button component={Link} to={links.list({ cluster: name })} variant="default">
              List its resources
            </Button>
          </>
        }
      />
      <Stack gap={28}>
        <ConnectionErrors errors={cluster.errors} />
        <ClusterFigures cluster={cluster} />
        {notReady.total > 0 && (
          <Section title="Failing or changing" aside={rest(notReady)}>
            <div className="ff-frame">
              <ResourceLinks label="Failing or changing" resources={notReady.items} withReasons />
            </div>
          </Section>
        )}
        <PendingPods cluster={name} />
        <Section title="Pools" aside={rest(pools)}>
          {pools.total > 0 ? (
            <PoolTable pools={pools.items} />
          ) : (
            <p className="ff-dim">{unreadNote(cluster) ?? 'It has no pool that you may see.'}</p>
          )}
        </Section>
        <div className="ff-columns">
          <Stack gap={28}>
            <RecentChanges cluster={name} />
            {cluster.members.length > 0 && (
              <Section title="Served by">
                <Members cluster={cluster} />
              </Section>
            )}
          </Stack>
          {others.total > 0 && (
            <Section title="Other resources" aside={rest(others)}>
              <ResourcesByKind resources={others.items} />
            </Section>
          )}
        </div>
      </Stack>
    </>
  );
}

function RecentChanges({ cluster }: { cluster: string }): ReactNode {
  const history = useHistory('history', { cluster, limit: RECENT_CHANGES });
  const all = (
    <Link className="ff-link" to={links.activity({ cluster })}>
      All activity
    </Link>
  );
  return (
    <Section title="Recent changes" aside={all}>
      {history.isPlaceholderData ? (
        <Loading rows={2} />
      ) : (
        <Timeline
          history={history}
          empty={<p className="ff-dim">No change has been recorded.</p>}
          subjectOf={({ resource }) => (
            <Link className="ff-link" to={links.detail(resource, 'history')}>
              {resource.name}
            </Link>
          )}
        />
      )}
    </Section>
  );
}
