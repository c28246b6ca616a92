import type { ReactNode } from 'react';
import { kindsIn } from '#src/api/estate.ts';
import { useConnections } from '#src/api/queries.ts';
import { useSearchState } from '#src/app/searchState.ts';
import { ChooseKind } from '#src/components/choose/ChooseKind.tsx';
import { ChoosePlace } from '#src/components/choose/ChoosePlace.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';

/** The way to a new resource: its kind, then its cluster or namespace. */
export function ChoosePage(): ReactNode {
  const [chosen] = useSearchState(['connection', 'kind']);
  const { data, error, refetch } = useConnections();
  if (!data) return error ? <ErrorState page error={error} onRetry={refetch} /> : <Loading page />;

  const connections = data.items
    .filter(({ id }) => !chosen.connection || id === chosen.connection)
    .map((each) => ({ ...each, kinds: each.kinds.filter(({ id }) => !chosen.kind || id === chosen.kind) }));
  const kind = chosen.kind && kindsIn(connections).find(({ createDenied }) => !createDenied);
  return kind ? (
    <ChoosePlace key={kind.id} kind={kind} within={chosen.connection} />
  ) : (
    <ChooseKind connections={connections} within={chosen.connection} />
  );
}
