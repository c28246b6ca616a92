import { useWindowEvent } from '@mantine/hooks';
import { useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { useLocation } from 'react-router';
import { useKept } from '#src/app/useKept.ts';

const KEY = ['import', 'text'];

interface Remembered {
  /** The history entry that it was typed in. */
  visit: string;
  text: string;
}

/** The text to import, which Back finds again. It may hold secrets, so it stays in memory and leaves with its user. */
export function useSourceText(): [string, (text: string) => void] {
  const queryClient = useQueryClient();
  const visit = useLocation().key;
  const [kept] = useKept(
    'import',
    () => {
      const remembered = queryClient.getQueryData<Remembered>(KEY);
      return { text: remembered?.visit === visit ? remembered.text : '' };
    },
    ({ text }) => text !== '',
  );
  const [text, setText] = useState(kept.text);
  useWindowEvent('beforeunload', (event) => text !== '' && event.preventDefault());

  function change(next: string): void {
    setText(next);
    Object.assign(kept, { text: next });
    queryClient.setQueryDefaults(KEY, { gcTime: Infinity });
    queryClient.setQueryData<Remembered>(KEY, { visit, text: next });
  }
  return [text, change];
}
