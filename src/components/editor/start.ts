import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import { useLocation, useNavigate, useSearchParams } from 'react-router';
import type { Address } from '#core/address.ts';
import type { PastVersion } from '#core/api/history.ts';
import type { Issue } from '#core/issue.ts';
import type { JsonObject } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import { resourcePath } from '#src/api/client.ts';
import { useRead } from '#src/api/queries.ts';
import { DocumentForm, type Ground } from '#src/components/form/state/DocumentForm.ts';
import { useOpened } from './useOpened.ts';

/** A draft that an editor opens with, from an import, a copy or history. */
export interface Start {
  draft: JsonObject;
  notes: Issue[];
  title: string;
  message: string;
}

export function openForm(ground: Ground, start: Start | undefined): DocumentForm {
  const form = new DocumentForm(ground, start?.draft);
  if (start) form.startFrom(start.notes);
  return form;
}

export interface Imported {
  document: JsonObject;
  unset: Pointer[];
  notes: Issue[];
}

/** What the import page handed over, if it sent us here. */
export function useImported(): Imported | undefined {
  const { search, hash, state } = useLocation();
  const navigate = useNavigate();
  const handed = (state as { imported?: Imported } | null)?.imported;
  // The browser writes a history entry's state to disk, and a file may hold secrets.
  useEffect(() => {
    if (handed) void navigate({ search, hash }, { replace: true });
  }, [handed, navigate, search, hash]);
  return useOpened(handed);
}

/** The earlier version that `?version=` names; undefined when the address names none. */
export function usePastVersion(of: Address | undefined): UseQueryResult<PastVersion> | undefined {
  const version = useSearchParams()[0].get('version');
  const path =
    of && version && `${resourcePath(of)}/history/${version.split('/').map(encodeURIComponent).join('/')}`;
  const query = useRead<PastVersion>(path || '', {}, { enabled: Boolean(path), staleTime: 'static' });
  return path ? query : undefined;
}
