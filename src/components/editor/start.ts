import { useQueryClient, type QueryKey, type UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import { useLocation, useNavigate, useSearchParams } from 'react-router';
import { segments, type Address } from '#core/address.ts';
import type { PastVersion } from '#core/api/history.ts';
import type { KindDescription } from '#core/api/kinds.ts';
import type { Resource } from '#core/api/resources.ts';
import type { NotedDraft } from '#core/form/drafts.ts';
import { resourcePath } from '#src/api/client.ts';
import { useRead } from '#src/api/queries.ts';
import { randomKey } from '#src/api/randomKey.ts';
import { DocumentForm, type FormSource } from '#src/components/form/state/DocumentForm.ts';
import { useOpened } from './useOpened.ts';

/** A draft that an editor opens with, from an import, a copy or history. */
export interface Start extends NotedDraft {
  title: string;
  message: string;
  /** The id of the deleted resource that this brings back. */
  restores?: string;
}

export function openForm(source: FormSource, start: Start | undefined): DocumentForm {
  const form = new DocumentForm(source, start?.draft);
  if (start) form.startFrom(start.notes);
  return form;
}

/** Opens an imported file as a new resource, or over a stored one. As a function, it brings its code with it. */
export type Imported = (kind: KindDescription, over?: Resource) => Start;

/**
 * The browser writes a history entry's state to disk, and a file may hold secrets. So the state holds only a ticket
 * for a place in the query cache, which is in memory and leaves with its user.
 */
const importedKey = (ticket: string | undefined): QueryKey => ['import', 'opened', ticket];

export function useOpenImported(): (link: string, imported: Imported) => void {
  const navigate = useNavigate();
  const queryClient = useQueryClient();
  return (link, imported) => {
    const ticket = randomKey();
    queryClient.setQueryData(importedKey(ticket), { imported });
    void navigate(link, { state: { ticket } });
  };
}

/** What the import page handed over, if it sent us here. It is handed over once. */
export function useImported(): Imported | undefined {
  const ticket = (useLocation().state as { ticket?: string } | null)?.ticket;
  const queryClient = useQueryClient();
  const handed = useOpened(queryClient.getQueryData<{ imported: Imported }>(importedKey(ticket)));
  useEffect(() => queryClient.removeQueries({ queryKey: importedKey(ticket) }), [queryClient, ticket]);
  return handed?.imported;
}

/** The earlier version that `?version=` names; undefined when the address names none. */
export function usePastVersion(of: Address | undefined): UseQueryResult<PastVersion> | undefined {
  const version = useSearchParams()[0].get('version');
  const path =
    of && version ? (`${resourcePath(of)}/history/${segments(...version.split('/'))}` as const) : undefined;
  const query = useRead(path, {}, { staleTime: 'static' });
  return path ? query : undefined;
}
