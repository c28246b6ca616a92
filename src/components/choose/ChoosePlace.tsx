import { Button, Stack } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { Server } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { addressPath } from '#core/address.ts';
import type { KindSummary } from '#core/api/kinds.ts';
import type { PlacePage } from '#core/api/places.ts';
import { formatCount } from '#core/form/words.ts';
import { labelTexts } from '#core/labels.ts';
import { BUSY_REFRESH_INTERVAL, useRead } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { someNames } from '#src/components/overview/gaps.ts';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { FilterBar, SearchFilter } from '#src/components/ui/Filters.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';
import { Choice, Choices } from './Choices.tsx';

const MOST_SHOWN = 24;

function PlaceChoice(place: PlacePage['items'][number]): ReactNode {
  const { cluster, parentName = cluster, connection, detail, labels, denied } = place;
  return (
    <Choice
      title={parentName === cluster ? cluster : `${cluster} / ${parentName}`}
      text={[...labelTexts(labels), detail, connection !== cluster && connection].filter(Boolean).join(' · ')}
      to={links.create(place)}
      denied={denied}
    />
  );
}

const isAwaited = ({ code }: PlacePage['errors'][number]): boolean =>
  code === 'loading' || code === 'provider-slow';

export function ChoosePlace({ kind, within }: { kind: KindSummary; within: string | undefined }): ReactNode {
  const [search, setSearch] = useState('');
  const { data, error, refetch } = useRead(
    'places',
    { kind: kind.id, connection: within, q: search, limit: MOST_SHOWN },
    {
      placeholderData: keepPreviousData,
      refetchInterval: ({ state }) => (state.data?.errors.some(isAwaited) ? BUSY_REFRESH_INTERVAL : false),
    },
  );
  const noun = (kind.parentTitle ?? 'Cluster').replace(/^[A-Z](?=[a-z]+$)/, (letter) => letter.toLowerCase());

  return (
    <>
      <PageHeader
        eyebrow={`New ${kind.title}`}
        title={`Choose the ${noun}`}
        description={kind.description}
        actions={
          <Button component={Link} to={links.choose()} variant="default">
            Choose another kind
          </Button>
        }
      />
      <Stack gap={12}>
        <FilterBar>
          <SearchFilter label="Search by name or label" value={search} onChange={setSearch} />
        </FilterBar>
        {error ? <ErrorState error={error} onRetry={refetch} /> : !data && <Loading rows={2} />}
        {data?.errors[0] && (
          <Notice
            tone="warning"
            title={`Leaves out ${someNames(data.errors.map(({ connection }) => connection))}`}
          >
            {data.errors.length === 1 && data.errors[0].message}
          </Notice>
        )}
        {data?.total === 0 && (
          <EmptyState icon={Server} title={`No ${noun} found`}>
            {search === '' && 'Create one at the provider first, or check what the connection may read.'}
          </EmptyState>
        )}
        <Choices>
          {data?.items.map((place) => (
            <PlaceChoice key={addressPath(place)} {...place} />
          ))}
        </Choices>
        {data && data.total > data.items.length && (
          <p role="status" className="ff-dim">
            {data.items.length} of {formatCount(data.total)} are shown. Search to find the others.
          </p>
        )}
      </Stack>
    </>
  );
}
