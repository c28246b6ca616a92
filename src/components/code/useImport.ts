import { useDebouncedValue } from '@mantine/hooks';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ImportResult } from '#core/api/code.ts';
import { MAX_FILE_BYTES } from '#core/code-files.ts';
import { decodeText } from '#core/decode.ts';
import { useGateway } from '#src/api/context.ts';

const TYPING_PAUSE_MS = 300;

export async function textOfFile(file: File): Promise<string> {
  if (file.size > MAX_FILE_BYTES) throw new Error('it is larger than 5 MB');
  return decodeText(new Uint8Array(await file.arrayBuffer()));
}

/** `isBehind` while the result is of an earlier text. */
export function useImport(latest: string): { query: UseQueryResult<ImportResult>; isBehind: boolean } {
  const gateway = useGateway();
  const [text] = useDebouncedValue(latest, TYPING_PAUSE_MS);
  const query = useQuery({
    queryKey: ['code/import', text],
    queryFn({ signal }) {
      if (new Blob([text]).size > MAX_FILE_BYTES) throw new Error('The text is larger than 5 MB.');
      return gateway.request('POST', 'code/import', { body: { text }, signal });
    },
    enabled: text.trim() !== '',
    retry: false,
    staleTime: 'static',
    // A file may hold secrets.
    gcTime: 0,
  });
  return { query, isBehind: text !== latest };
}
