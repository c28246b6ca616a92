import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ChangeSummary, ChangeView } from '#core/api/changes.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { itemsOf, usePages } from '#src/api/lists.ts';
import { useSession } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { useSearchState } from '#src/app/searchState.ts';
import classes from '#src/components/changes/ChangePage.module.css';
import { StateBadge } from '#src/components/changes/StateBadge.tsx';
import { Tabs } from '#src/components/detail/Tabs.tsx';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Freshness } from '#src/components/ui/Freshness.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';

const KEYS = ['view', 'within'] as const;

const VIEWS: Record<ChangeView, { label: string; empty: string; hint: string }> = {
  waiting: {
    label: 'Waiting for me',
    empty: 'Nothing waits for you',
    hint: 'Changes that you can approve, apply or resume come here.',
  },
  mine: {
    label: 'Mine',
    empty: 'You have proposed nothing',
    hint: 'Edit a resource, review your changes, and choose “Propose”.',
  },
  open: {
    label: 'Under way',
    empty: 'No change is under way',
    hint: 'A change is here from its proposal until it is applied or rejected.',
  },
  ended: {
    label: 'Ended',
    empty: 'No change has ended',
    hint: 'Applied and rejected changes are kept here.',
  },
};
const VIEW_IDS = Object.keys(VIEWS) as ChangeView[];

/** Nothing ever waits for someone who cannot approve. */
const FIRST_VIEWS = { editor: 'waiting', proposer: 'mine', viewer: 'open' } as const;

export function ChangesPage(): ReactNode {
  const [query] = useSearchState(KEYS);
  const role = useSession().data?.role;
  if (!role) return <Loading page />;
  return <Inbox view={VIEW_IDS.find((id) => id === query.view) ?? FIRST_VIEWS[role]} within={query.within} />;
}

function Inbox({ view, within }: { view: ChangeView; within: string | undefined }): ReactNode {
  const pages = usePages('changes', { view, within, summary: true }, ({ items }) =>
    items.some(({ state }) => state === 'applying'),
  );
  // Another view's rows must not pass for this one's.
  const changes = pages.data && !pages.isPlaceholderData ? itemsOf(pages.data) : undefined;
  const tabs = VIEW_IDS.map((id) => ({
    label: VIEWS[id].label,
    to: links.changes({ view: id, within }),
    current: id === view,
  }));
  return (
    <>
      <PageHeader
        title="Changes"
        actions={<Freshness at={pages.dataUpdatedAt} failed={pages.isError} indexed={false} />}
      />
      <Tabs label="Views of the changes" tabs={tabs} />
      {!changes && (pages.error ? <ErrorState error={pages.error} onRetry={pages.refetch} /> : <Loading />)}
      {changes?.length === 0 && <EmptyState title={VIEWS[view].empty}>{VIEWS[view].hint}</EmptyState>}
      {changes && changes.length > 0 && (
        <ul className={classes.inbox} aria-label={VIEWS[view].label}>
          {changes.map((change) => (
            <Row key={change.id} change={change} />
          ))}
        </ul>
      )}
      {pages.hasNextPage && (
        <Button
          variant="default"
          mt={16}
          loading={pages.isFetchingNextPage}
          onClick={() => void pages.fetchNextPage()}
        >
          Show older
        </Button>
      )}
    </>
  );
}

function Row({ change }: { change: ChangeSummary }): ReactNode {
  const { id, title, author, createdAt, counts, approvals } = change;
  const { skipped = 0, applied = 0, stale = 0 } = counts;
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0) - skipped;
  const facts = [
    applied > 0 && applied < total
      ? `${formatCount(applied)} of ${counted(total, 'item')} applied`
      : counted(total, 'item'),
    stale > 0 && `${formatCount(stale)} stale`,
    approvals.length > 0 && `approved by ${approvals.at(-1)?.by}`,
  ];
  return (
    <li>
      <div>
        <Link className="ff-cover" to={links.change(id)}>
          {title}
        </Link>
        <p className="ff-dim">
          {author}, <RelativeTime at={createdAt} /> · {facts.filter(Boolean).join(' · ')}
        </p>
      </div>
      <StateBadge change={change} />
    </li>
  );
}
