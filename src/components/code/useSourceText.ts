import { useWindowEvent } from '@mantine/hooks';
import { useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { useLocation } from 'react-router';
import { useKept } from '#src/app/useKept.ts';
import { isBlank, NO_SOURCE, type Source } from './source.ts';

const KEY = ['import', 'text'];

interface Remembered {
  /** The history entry that it was typed in. */
  visit: string;
  source: Source;
}

/** The text to import, which Back finds again. It may hold secrets, so it stays in memory and leaves with its user. */
export function useSourceText(): [Source, (source: Source) => void] {
  const queryClient = useQueryClient();
  const visit = useLocation().key;
  const [kept] = useKept(
    'import',
    () => {
      const remembered = queryClient.getQueryData<Remembered>(KEY);
      return { source: remembered?.visit === visit ? remembered.source : NO_SOURCE };
    },
    ({ source }) => !isBlank(source),
  );
  const [source, setSource] = useState(kept.source);
  useWindowEvent('beforeunload', (event) => !isBlank(source) && event.preventDefault());

  function change(next: Source): void {
    setSource(next);
    Object.assign(kept, { source: next });
    queryClient.setQueryDefaults(KEY, { gcTime: Infinity });
    queryClient.setQueryData<Remembered>(KEY, { visit, source: next });
  }
  return [source, change];
}
