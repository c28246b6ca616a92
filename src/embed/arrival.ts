import { useEffect, useEffectEvent, useRef, type RefObject } from 'react';
import { useLocation } from 'react-router';
import { useCurrentPage } from '#src/app/currentPage.ts';

export const isFromHost = (state: unknown): boolean =>
  (state as { fromHost?: boolean } | null)?.fromHost === true;

/**
 * When the user moves to another view, brings the panel's top into sight and keeps the focus inside. Otherwise a
 * save from the end of a long form would leave them far down the host's page.
 */
export function useArrival(): RefObject<HTMLDivElement | null> {
  const top = useRef<HTMLDivElement>(null);
  const { view } = useCurrentPage();
  const { state, hash } = useLocation();

  const shown = useRef(view);
  const arrive = useEffectEvent(() => {
    if (!top.current || hash !== '' || isFromHost(state)) return;
    top.current.scrollIntoView({ block: 'nearest' });
    const { activeElement } = top.current.getRootNode() as ShadowRoot;
    if (!activeElement && document.activeElement === document.body) top.current.focus();
  });
  useEffect(() => {
    if (shown.current !== view) arrive();
    shown.current = view;
  }, [view]);
  return top;
}
