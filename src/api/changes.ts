import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useId, useState } from 'react';
import type { ChangeLine, StoredChange } from '#core/api/changes.ts';
import type { Method } from '#core/api/endpoints.ts';
import type { Gateway, RequestOptions } from './client.ts';
import { useGateway } from './context.ts';
import { ApiError } from './error.ts';

/** How many of a change's items have been planned. */
export type Progress = Extract<ChangeLine, { progress: unknown }>['progress'];

const NDJSON = 'application/x-ndjson';

const cutOff = (): ApiError =>
  ApiError.of(0, 'unexpected-answer', 'Unexpected answer', 'The answer was cut off or is not JSON.');

async function* linesOf({ body }: Response): AsyncGenerator<ChangeLine> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    const [first = '', ...rest] = read.value.split('\n');
    const lines = [unfinished + first, ...rest];
    unfinished = lines.pop() ?? '';
    for (const line of lines) yield JSON.parse(line) as ChangeLine;
  }
}

/** Any request that plans a change. Planning a thousand items takes a while, so it reports its progress. */
export async function requestChange(
  gateway: Gateway,
  method: Method,
  path: string,
  options: RequestOptions,
  onProgress: (progress: Progress) => void = () => {},
): Promise<StoredChange> {
  const response = await gateway.send(method, path, {
    ...options,
    headers: { ...options.headers, Accept: NDJSON },
  });
  try {
    if (!response.headers.get('Content-Type')?.includes(NDJSON))
      return (await response.json()) as StoredChange;
    for await (const line of linesOf(response)) {
      if ('change' in line) return line.change;
      if ('problem' in line) throw new ApiError(line.problem);
      onProgress(line.progress);
    }
  } catch (error) {
    if (error instanceof ApiError || options.signal?.aborted) throw error;
  }
  throw cutOff();
}

export interface PlannedChange {
  query: UseQueryResult<StoredChange>;
  /** While it is being planned. */
  progress: Progress | undefined;
}

/**
 * A stored change planned afresh, or with a `body`, the dry run of a new one. It is not planned again behind its
 * reader's back: only on `refetch`, or for another body.
 */
export function usePlannedChange(path: string, body?: object): PlannedChange {
  const gateway = useGateway();
  const [progress, setProgress] = useState<Progress>();
  const query = useQuery({
    queryKey: [path, 'planned', useId(), body],
    queryFn({ signal }) {
      setProgress(undefined);
      const options = body ? { signal, body, query: { dryRun: true } } : { signal };
      return requestChange(gateway, body ? 'POST' : 'GET', path, options, setProgress);
    },
    staleTime: 'static',
    gcTime: 0,
    retry: false,
    placeholderData: body && keepPreviousData,
  });
  return { query, progress: query.isFetching ? progress : undefined };
}
