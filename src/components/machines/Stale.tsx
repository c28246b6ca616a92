import { createContext, use, type ReactNode } from 'react';

const StaleContext = createContext(false);

/** Whether the answer on screen is about an older draft. A keystroke redraws only the parts that ask. */
export const useIsStale = (): boolean => use(StaleContext);

export function Stale({ when, children }: { when: boolean; children: ReactNode }): ReactNode {
  return <StaleContext value={useIsStale() || when}>{children}</StaleContext>;
}
