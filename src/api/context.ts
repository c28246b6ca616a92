import { createContext, use } from 'react';
import type { AccessState } from './access.ts';
import type { Gateway } from './client.ts';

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
