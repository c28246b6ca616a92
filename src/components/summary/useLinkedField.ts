import { useEffect, useRef, type RefObject } from 'react';
import { useLocation } from 'react-router';
import { isWithin, type Pointer } from '#core/pointer.ts';
import { pointerIn } from '#src/app/address.ts';

/** The field that the address names after `#`. The nearest line in `container` is marked and brought into view. */
export function useLinkedField(): { path?: Pointer; container: RefObject<HTMLDivElement | null> } {
  const container = useRef<HTMLDivElement>(null);
  const path = pointerIn(useLocation().hash);
  useEffect(() => {
    if (path === undefined) return undefined;
    const lines = container.current?.querySelectorAll<HTMLElement>('[data-path]') ?? [];
    const line = [...lines].findLast(({ dataset }) => isWithin(path, dataset.path ?? ''));
    line?.toggleAttribute('data-linked', true);
    line?.scrollIntoView({ block: 'center' });
    return () => line?.removeAttribute('data-linked');
  }, [path]);
  return { path, container };
}
