import {
  createContext,
  startTransition,
  use,
  useEffect,
  useRef,
  useState,
  type FocusEvent,
  type ReactNode,
} from 'react';
import { flushSync } from 'react-dom';
import type { Pointer } from '#core/pointer.ts';
import { useHoldsTarget } from '../state/context.ts';
import { tabStops } from './focus.ts';

/**
 * `all`: a short form mounts the rest once its first fields are drawn, so that the browser's find and screen
 * readers see it whole. `in-view`: a long one mounts only what is near the viewport.
 */
export const MountingContext = createContext<'all' | 'in-view'>('all');

interface Props {
  /** The fields inside. Asking for one of them mounts them wherever they are. */
  paths: Pointer[];
  /** A guess, which holds their place until they have been measured. */
  height: number;
  eager?: boolean;
  className?: string;
  children: ReactNode;
}

export function LazyMount({ paths, height, eager = false, className, children }: Props): ReactNode {
  const mounting = use(MountingContext);
  const element = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(eager);
  const [measured, setMeasured] = useState(height);
  // Fields that someone has been in stay mounted: they may hold text that is not yet a value.
  const [visited, setVisited] = useState(false);
  // A short form mounts whole as soon as any field is asked for, so that nothing arrives later and pushes it away.
  const sought = useHoldsTarget(mounting === 'all' ? [''] : paths);
  const mounted = sought || near || visited;

  useEffect(() => {
    if (mounting === 'all') return startTransition(() => setNear(true));
    const observer = new IntersectionObserver(
      (entries) => {
        const latest = entries.at(-1);
        if (!latest) return;
        if (!latest.isIntersecting) setMeasured(latest.boundingClientRect.height);
        setNear(latest.isIntersecting);
      },
      { rootMargin: '300px 0px' },
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [mounting]);

  /** Tab lands on the empty place, which mounts its fields and passes the focus to the nearer end. */
  function onFocus({ target, currentTarget, relatedTarget }: FocusEvent<HTMLDivElement>): void {
    if (target !== currentTarget || mounted) return setVisited(true);
    const backwards = comesFromBelow(currentTarget, relatedTarget);
    currentTarget.dataset.backwards = String(backwards);
    flushSync(() => setVisited(true));
    tabStops(currentTarget)
      .at(backwards ? -1 : 0)
      ?.focus();
  }

  return (
    <div
      ref={element}
      role="presentation"
      className={className}
      style={mounted ? undefined : { height: measured }}
      tabIndex={mounted ? -1 : 0}
      onFocus={onFocus}
    >
      {mounted && children}
    </div>
  );
}

function comesFromBelow(element: HTMLElement, from: EventTarget | null): boolean {
  if (!(from instanceof HTMLElement)) return false;
  if (from.contains(element)) return from.dataset.backwards === 'true';
  return (element.compareDocumentPosition(from) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
}
