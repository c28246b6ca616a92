import { useDebouncedValue } from '@mantine/hooks';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { MAX_FILE_BYTES, type ImportResult } from '#core/api/code.ts';
import { useGateway } from '#src/api/context.ts';

/** Pasted text, or a file. A file goes as bytes, since only the gateway works out its encoding. */
export type Source = string | File;

const TYPING_PAUSE_MS = 300;

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () =>
      resolve(typeof reader.result === 'string' ? (reader.result.split(',')[1] ?? '') : ''),
    );
    reader.addEventListener('error', () => reject(new Error(`${file.name} cannot be read.`)));
    reader.readAsDataURL(file);
  });
}

/** `isBehind` while the result is of an earlier source. */
export function useImport(latest: Source): { query: UseQueryResult<ImportResult>; isBehind: boolean } {
  const gateway = useGateway();
  const [source] = useDebouncedValue(latest, TYPING_PAUSE_MS);
  const isText = typeof source === 'string';
  const query = useQuery({
    queryKey: ['code/import', isText ? source : [source.name, source.size, source.lastModified]],
    async queryFn({ signal }) {
      if (new Blob([source]).size > MAX_FILE_BYTES) throw new Error('The file is larger than 5 MB.');
      const body = isText ? { text: source } : { base64: await base64Of(source) };
      return gateway.request<ImportResult>('POST', 'code/import', { body, signal });
    },
    enabled: !isText || source.trim() !== '',
    retry: false,
    staleTime: 'static',
    // A file may hold secrets.
    gcTime: 0,
  });
  return { query, isBehind: source !== latest };
}
