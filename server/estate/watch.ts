import type { Kind } from '#providers/provider.ts';

/** A watch reports a burst of changes; one refresh after this long serves them all. */
const DELAY_MS = 500;

/** Refreshes, one at a time, whenever the kind reports a change, until the returned function is called. */
export function refreshOnChange(kind: Kind, refresh: () => Promise<void>): () => void {
  let timer: NodeJS.Timeout | undefined;
  let isStale = false;

  async function catchUp(): Promise<void> {
    isStale = false;
    await refresh();
    timer = undefined;
    if (isStale) changed();
  }
  function changed(): void {
    isStale = true;
    timer ??= setTimeout(() => void catchUp(), DELAY_MS).unref();
  }

  const unwatch = kind.watch?.(changed);
  return () => {
    isStale = false;
    clearTimeout(timer);
    unwatch?.();
  };
}
