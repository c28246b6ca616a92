import { useCallback } from 'react';
import { useSearchParams } from 'react-router';

type Values<Key extends string> = Partial<Record<Key, string>>;

/** State that lives in the URL's query, so that every view has a link. An empty value is unset. */
export function useSearchState<Key extends string>(
  keys: readonly Key[],
): [Values<Key>, (changes: Values<Key>) => void] {
  const [query, setQuery] = useSearchParams();
  const values = Object.fromEntries(keys.map((key) => [key, query.get(key) || undefined])) as Values<Key>;
  const update = useCallback(
    (changes: Values<Key>) => {
      const next = new URLSearchParams(query);
      for (const [key, value] of Object.entries<string | undefined>(changes)) {
        if (value) next.set(key, value);
        else next.delete(key);
      }
      // Drawn at once, or a second change that follows quickly would start from the query before this one.
      setQuery(next, { replace: true, preventScrollReset: true, flushSync: true });
    },
    [query, setQuery],
  );
  return [values, update];
}
