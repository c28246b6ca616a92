import { ProblemError } from './problem.ts';

/** A caller who has been quiet may send this many seconds' worth at once. */
export const BURST_SECONDS = 10;

/** Limits each caller's requests, keeping for each only the time at which its allowance is whole again. */
export class RateLimit {
  readonly #perSecond: number;
  readonly #wholeAt = new Map<string, number>();
  #sweptAt = 0;

  constructor(perSecond: number) {
    this.#perSecond = perSecond;
  }

  admit(caller: string): void {
    const now = Date.now();
    this.#sweep(now);
    const wholeAt = Math.max(now, this.#wholeAt.get(caller) ?? now) + 1000 / this.#perSecond;
    const waitSeconds = (wholeAt - now) / 1000 - BURST_SECONDS;
    if (waitSeconds > 0) {
      const detail = `Too many requests: the limit is ${this.#perSecond} a second for each caller.`;
      throw new ProblemError(429, 'rate-limited', detail, { retryAfterSeconds: Math.ceil(waitSeconds) });
    }
    this.#wholeAt.set(caller, wholeAt);
  }

  #sweep(now: number): void {
    if (now - this.#sweptAt < BURST_SECONDS * 1000) return;
    this.#sweptAt = now;
    for (const [caller, wholeAt] of this.#wholeAt) if (wholeAt < now) this.#wholeAt.delete(caller);
  }
}
