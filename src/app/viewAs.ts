import { useQueryClient } from '@tanstack/react-query';
import type { Persona } from '#core/api/connections.ts';
import { useAccess } from '#src/api/context.ts';

const KEY = 'fleetform:view-as';

/** The sandbox's "View as" holds for one tab. The app only names the persona, and the gateway applies it. */
export const viewingAs = (): string | undefined => sessionStorage.getItem(KEY) ?? undefined;

export const stopViewingAs = (): void => sessionStorage.removeItem(KEY);

/** Becomes one of the sandbox's people, or without one, oneself again. */
export function useViewAs(): (persona: Persona | undefined) => void {
  const queryClient = useQueryClient();
  const { check } = useAccess();
  return (persona) => {
    if (persona) sessionStorage.setItem(KEY, persona);
    else stopViewingAs();
    queryClient.removeQueries({ type: 'inactive' });
    void queryClient.invalidateQueries();
    void check();
  };
}
