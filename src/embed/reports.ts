import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useRef } from 'react';
import { addressPath } from '#core/address.ts';
import { useAccess } from '#src/api/context.ts';
import { hasCode, messageOf } from '#src/api/error.ts';
import { useHostEvents } from '#src/app/host.ts';
import { useCurrentPage } from '#src/app/currentPage.ts';

/** A browser does not tell a script whether a gateway is down or has refused its origin. */
export function explain(error: unknown): string {
  if (!hasCode(error, 'unreachable')) return messageOf(error);
  return `${error.message} It is down, or ${location.origin} is not among its embed.origins.`;
}

/** Tells the host where the user goes, and of each failed read, once. */
export function useReportsToHost(): void {
  const { emit } = useHostEvents();
  const { view: route, subject, change } = useCurrentPage();
  const view = route === 'choose' ? 'create' : route;

  const here = `${view} ${change ?? addressPath(subject)}`;
  const reported = useRef(here);
  useEffect(() => {
    if (reported.current !== here) emit('navigate', subject, { view, ...(change && { change }) });
    reported.current = here;
  }, [emit, here, subject, view, change]);

  const queryClient = useQueryClient();
  const reportError = useEffectEvent((message: string) => emit('error', subject, { message }));
  const { session, failure } = useAccess();
  const noAccess = failure ? explain(failure) : undefined;
  useEffect(() => (noAccess === undefined ? undefined : reportError(noAccess)), [noAccess]);

  const hasSession = session !== undefined;
  useEffect(() => {
    if (!hasSession) return undefined;
    const failures = new Map<string, string>();
    return queryClient.getQueryCache().subscribe((event) => {
      if (event.type !== 'updated') return;
      const { action, query } = event;
      if (action.type === 'success') failures.delete(query.queryHash);
      // A resource that goes while it is shown was deleted, which is no error.
      if (action.type !== 'error' || (query.state.data && hasCode(action.error, 'not-found'))) return;
      // Their failures are reported above.
      if (hasCode(action.error, 'unauthenticated') || hasCode(action.error, 'caller-changed')) return;
      const message = explain(action.error);
      if (![...failures.values()].includes(message)) reportError(message);
      failures.set(query.queryHash, message);
    });
  }, [queryClient, hasSession]);
}
