import { QueryClient } from '@tanstack/react-query';
import { createContext, use } from 'react';
import type { AccessState } from './access.ts';
import type { Gateway } from './client.ts';
import { hasCode } from './error.ts';

export const GatewayContext = createContext<Gateway | undefined>(undefined);

export function useGateway(): Gateway {
  const gateway = use(GatewayContext);
  if (!gateway) throw new Error('useGateway needs <AppProviders> above it.');
  return gateway;
}

type CurrentAccess = AccessState & { check: () => Promise<void> };

export const AccessContext = createContext<CurrentAccess | undefined>(undefined);

export function useAccess(): CurrentAccess {
  const access = use(AccessContext);
  if (!access) throw new Error('useAccess needs <AppProviders> above it.');
  return access;
}

export function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // A gateway on loopback is reachable even while the browser believes it is offline.
      queries: {
        networkMode: 'always',
        staleTime: 2000,
        retry: (failures, error) => failures < 1 && hasCode(error, 'unreachable'),
      },
      // A mutation's variables may hold a secret, so they are not kept once nothing shows them.
      mutations: { networkMode: 'always', gcTime: 0 },
    },
  });
}
