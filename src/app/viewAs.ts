const KEY = 'fleetform:view-as';

/** The sandbox's "View as" holds for one tab. The gateway does the lowering: the app only asks for it. */
export const isViewingAsViewer = (): boolean => sessionStorage.getItem(KEY) !== null;

export function setViewingAsViewer(viewing: boolean): void {
  if (viewing) sessionStorage.setItem(KEY, 'viewer');
  else sessionStorage.removeItem(KEY);
}
