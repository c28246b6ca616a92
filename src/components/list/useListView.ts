import { useSearchParams } from 'react-router';
import { useHostEvents } from '#src/app/host.ts';

const KEYS = ['q', 'cluster', 'connection', 'kind', 'parent', 'state', 'sort', 'group'] as const;

/** All that decides what the list shows. An empty value is unset. */
export type ListView = Partial<Record<(typeof KEYS)[number], string>> & { label: string[] };

export type ChangeView = (changes: Partial<ListView>) => void;

/** The view lives in the URL. Each choice is a step for Back to undo; the letters of one search are one step. */
export function useListView(): [ListView, ChangeView] {
  const [query, setQuery] = useSearchParams();
  const { embedded } = useHostEvents();
  const view: ListView = {
    ...Object.fromEntries(KEYS.map((key) => [key, query.get(key) || undefined])),
    label: [...new Set(query.getAll('label'))].filter(Boolean),
  };
  const change: ChangeView = (changes) => {
    const next = new URLSearchParams(query);
    for (const [key, value] of Object.entries(changes)) {
      next.delete(key);
      for (const each of [value].flat()) if (each) next.append(key, each);
    }
    const isTyping = Boolean(view.q && changes.q);
    // Drawn at once, or a second change that follows quickly would start from the query before this one.
    setQuery(next, { replace: embedded || isTyping, preventScrollReset: true, flushSync: true });
  };
  return [view, change];
}
