import { useEffect, useRef, type ReactNode, type RefObject } from 'react';
import { useLocation } from 'react-router';
import { isBehindDialog } from '#src/components/ui/behindDialog.ts';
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
    // A page that has placed the focus itself knows better, and so does a dialog that opened while the page loaded.
    const page = main.current;
    if (page && !page.contains(document.activeElement) && !isBehindDialog(page))
      page.focus({ preventScroll: true });
  }, [pathname, main]);

  return (
    <p className="ff-visually-hidden" aria-live="polite" aria-atomic>
      {title}
    </p>
  );
}
