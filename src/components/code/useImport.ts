import { useDebouncedValue } from '@mantine/hooks';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ImportResult } from '#core/api/code.ts';
import { MAX_FILE_BYTES } from '#core/code-files.ts';
import { useGateway } from '#src/api/context.ts';
import { isBlank, textsOf, type Source } from './source.ts';

const TYPING_PAUSE_MS = 300;

/** `isBehind` while the result is of an earlier source. */
export function useImport(latest: Source): { query: UseQueryResult<ImportResult>; isBehind: boolean } {
  const gateway = useGateway();
  const [source] = useDebouncedValue(latest, TYPING_PAUSE_MS);
  const query = useQuery({
    queryKey: ['code/import', source],
    queryFn({ signal }) {
      if (new Blob(textsOf(source)).size > MAX_FILE_BYTES) throw new Error('The text is larger than 5 MB.');
      return gateway.request('POST', 'code/import', { body: source, signal });
    },
    enabled: !isBlank(source),
    retry: false,
    staleTime: 'static',
    // A file may hold secrets.
    gcTime: 0,
  });
  return { query, isBehind: source !== latest };
}
