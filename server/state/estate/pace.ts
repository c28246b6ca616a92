import type { Kind } from '#providers/provider.ts';
import { Scheduler } from '#server/base/scheduler.ts';

/** No provider is read again sooner than this after a refresh ends. One provider asks for five seconds. */
export const BUSY_MS = 5000;
export const WATCHED_MS = 15_000;
export const IDLE_MS = 5 * 60_000;
/** How long a reader keeps a connection on the faster pace. */
export const FAST_REFRESH_WINDOW_MS = 60_000;
/** Twice the time between the app's own requests, so that one open page keeps a poll going. */
export const INTEREST_MS = 30_000;
/** Before any reading of `performance.now()`. Unlike `-Infinity`, it keeps the order of what is added to it. */
export const LONG_AGO = Number.MIN_SAFE_INTEGER;
/** A watch reports a burst of changes; one refresh after this long serves them all. */
const WATCH_DELAY_MS = 500;

/**
 * Polls for as long as the returned function keeps being called, which resolves when no poll is under way.
 * The clock sets the pace, so many callers cost what one does.
 */
export function pollOnDemand(poll: () => Promise<void>, signal: AbortSignal): () => Promise<void> {
  let askedAt = -Infinity;
  const scheduler = new Scheduler(
    // A provider that cannot be read is already reported by its index.
    () => poll().catch(() => {}),
    (endedAt) => (performance.now() - askedAt < INTEREST_MS ? endedAt + BUSY_MS : undefined),
    signal,
  );
  return () => {
    askedAt = performance.now();
    return scheduler.check();
  };
}

/** Refreshes whenever the kind reports a change, until the returned function is called. */
export function refreshOnChange(kind: Kind, refresh: () => Promise<void>): () => void {
  const stop = new AbortController();
  let staleSince: number | undefined;
  const scheduler = new Scheduler(
    () => {
      staleSince = undefined;
      return refresh();
    },
    (endedAt) => (staleSince === undefined ? undefined : Math.max(staleSince, endedAt) + WATCH_DELAY_MS),
    stop.signal,
  );
  const unwatch = kind.watch?.(() => {
    staleSince ??= performance.now();
    void scheduler.check();
  });
  return () => {
    stop.abort();
    unwatch?.();
  };
}
