import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import type { Session } from '#core/api/connections.ts';
import { hasCode, type ApiError } from '#src/api/error.ts';
import { useRefreshAll } from '#src/api/queries.ts';

/** Why the gateway does not accept the user, from its refusal until it accepts them again. */
export function useRefusal({ error, isSuccess }: UseQueryResult<Session>): ApiError | undefined {
  // A query forgets its error while it tries again, which must not look like being signed in.
  const [refusal, setRefusal] = useState<ApiError>();
  const refused = [error].find((each) => hasCode(each, 'unauthenticated') || hasCode(each, 'forbidden'));
  if (refused && refused !== refusal) setRefusal(refused);
  if (isSuccess && refusal) setRefusal(undefined);

  const refreshAll = useRefreshAll();
  const wasRefused = useRef(false);
  useEffect(() => {
    if (wasRefused.current && !refusal) void refreshAll();
    wasRefused.current = refusal !== undefined;
  }, [refusal, refreshAll]);
  return refusal;
}
