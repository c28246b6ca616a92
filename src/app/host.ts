import { createContext, use } from 'react';
import type { Address } from '#core/address.ts';

export type HostEventName = 'saved' | 'deleted' | 'dirty' | 'error' | 'navigate';

export interface HostEvents {
  /** True in a panel, where the window, its shortcuts and its storage belong to the host page. */
  embedded: boolean;
  /** Tells the host page. Outside a panel it does nothing. */
  emit: (
    name: HostEventName,
    resource: Partial<Address>,
    more?: { dirty?: boolean; message?: string; view?: string },
  ) => void;
}

export const HostContext = createContext<HostEvents>({ embedded: false, emit: () => {} });

export function useHostEvents(): HostEvents {
  return use(HostContext);
}
