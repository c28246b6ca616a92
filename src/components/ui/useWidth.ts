import { useElementSize, useMergedRef } from '@mantine/hooks';
import { useCallback, useState, type RefCallback } from 'react';

/** An element's width from its first render on: an iframe that is out of view gets no resize events. */
export function useWidth(): { ref: RefCallback<HTMLElement> | null; width: number } {
  const { ref, width } = useElementSize();
  const [first, setFirst] = useState(0);
  const measure = useCallback((element: HTMLElement | null) => setFirst(element?.clientWidth ?? 0), []);
  return { ref: useMergedRef(ref, measure), width: width || first };
}
