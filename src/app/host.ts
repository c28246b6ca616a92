import { createContext, use } from 'react';
import type { Address } from '#core/address.ts';
import type { PanelEventDetail, PanelEventName } from '#src/embed/contract.ts';

export interface HostEvents {
  /** True in a panel, where the window, its shortcuts and its storage belong to the host page. */
  embedded: boolean;
  /** Tells the host page. Outside a panel it does nothing. */
  emit: (name: PanelEventName, resource: Partial<Address>, more?: Omit<PanelEventDetail, 'resource'>) => void;
}

export const HostContext = createContext<HostEvents>({ embedded: false, emit: () => {} });

export function useHostEvents(): HostEvents {
  return use(HostContext);
}
