import { Button } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';

/** What stands in for an editor until all that it needs has been read. */
export function Opening({ queries }: { queries: (UseQueryResult | undefined)[] }): ReactNode {
  const failed = queries.filter((query) => query?.isError === true);
  if (failed.length === 0) return <Loading page />;
  return (
    <ErrorState
      page
      error={failed[0]?.error}
      onRetry={() => Promise.all(failed.map((query) => query?.refetch()))}
    />
  );
}

export function Denied({ title, reason, back }: { title: string; reason: string; back: string }): ReactNode {
  const action = (
    <Button component={Link} to={back} variant="default">
      Go back
    </Button>
  );
  return (
    <EmptyState page icon={Lock} title={title} actions={action}>
      <p>{reason}</p>
    </EmptyState>
  );
}
