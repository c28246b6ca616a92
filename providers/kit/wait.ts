import { setTimeout as sleep } from 'node:timers/promises';

/** The result of `work`, or undefined if that takes longer than `ms`. The work carries on either way. */
export function waitAtMost<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  const timer = new AbortController();
  const late = sleep(ms, undefined, { ref: false, signal: timer.signal }).catch(() => undefined);
  return Promise.race([work, late]).finally(() => timer.abort());
}
