import { QueryClientProvider } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useMemo, useRef, useSyncExternalStore, type ReactNode } from 'react';
import type { Access } from '#src/api/access.ts';
import { AccessContext, GatewayContext } from '#src/api/context.ts';
import { ToastProvider } from './toasts.tsx';
import { KeptStateContext } from './useKept.ts';

interface Props {
  /** One for each app or panel, so that several can share a page. */
  access: Access;
  /** Called when another person signs in, so that they do not start on the last one's page. */
  onAnotherPerson: () => void;
  children: ReactNode;
}

/** Everything beneath it is mounted afresh when access ends or changes, so no component keeps what it had read. */
export function AppProviders({ access, onAnotherPerson, children }: Props): ReactNode {
  const state = useSyncExternalStore(access.subscribe, access.state);
  const { services, person } = state;
  const current = useMemo(() => ({ ...state, check: access.check }), [access, state]);
  const keeping = useMemo(
    () => ({ values: person.kept, hasEnded: () => access.state().services !== services }),
    [access, services, person.kept],
  );

  const kept = useRef(person.kept);
  const handOver = useEffectEvent(onAnotherPerson);
  useEffect(() => {
    if (kept.current !== person.kept) handOver();
    kept.current = person.kept;
  }, [person.kept]);

  const hasAccess = state.session !== undefined;
  useEffect(() => {
    if (hasAccess) return undefined;
    const ask = (event: BeforeUnloadEvent): void => {
      if ([...person.kept.values()].some(({ unsaved }) => unsaved)) event.preventDefault();
    };
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [hasAccess, person.kept]);

  return (
    <AccessContext key={services.key} value={current}>
      <GatewayContext value={services.gateway}>
        <QueryClientProvider client={services.queryClient}>
          <KeptStateContext value={keeping}>
            <ToastProvider>{children}</ToastProvider>
          </KeptStateContext>
        </QueryClientProvider>
      </GatewayContext>
    </AccessContext>
  );
}
