import { QueryClientProvider, type QueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Gateway } from '#src/api/client.ts';
import { GatewayContext } from '#src/api/context.ts';
import { ToastProvider } from './toasts.tsx';

/** One of each per app or panel, so that several can share a page. */
export interface Services {
  gateway: Gateway;
  queryClient: QueryClient;
}

export function AppProviders({
  gateway,
  queryClient,
  children,
}: Services & { children: ReactNode }): ReactNode {
  return (
    <GatewayContext value={gateway}>
      <QueryClientProvider client={queryClient}>
        <ToastProvider>{children}</ToastProvider>
      </QueryClientProvider>
    </GatewayContext>
  );
}
