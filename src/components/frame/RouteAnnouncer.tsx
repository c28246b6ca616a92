import { useEffect, useRef, type ReactNode, type RefObject } from 'react';
import { useLocation } from 'react-router';
import { useCrumbs } from './useCrumbs.ts';

/** Does what a page load would: names the tab, tells a screen reader, and starts the focus afresh. */
export function RouteAnnouncer({ main }: { main: RefObject<HTMLElement | null> }): ReactNode {
  const title = useCrumbs()
    .filter(({ isCluster }, index, all) => isCluster === true || index >= all.length - 2)
    .map(({ label }) => label)
    .toReversed()
    .join(' · ');
  useEffect(() => {
    document.title = `${title} · Fleetform`;
    return () => void (document.title = 'Fleetform');
  }, [title]);

  const { pathname } = useLocation();
  const announced = useRef(pathname);
  useEffect(() => {
    if (announced.current === pathname) return;
    announced.current = pathname;
    // A page that has placed the focus itself knows better.
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [pathname, main]);

  return (
    <p className="ff-visually-hidden" aria-live="polite" aria-atomic>
      {title}
    </p>
  );
}
