import { GatewayError } from '#server/base/gateway-error.ts';

/** A caller who has been quiet may send this many seconds' worth at once. */
const BURST_SECONDS = 10;

/** Limits each caller's requests, storing for each only the time at which its allowance is full again. */
export class RateLimit {
  readonly #perSecond: number;
  readonly #wholeAt = new Map<string, number>();
  #sweptAt = 0;

  constructor(perSecond: number) {
    this.#perSecond = perSecond;
  }

  /** `weight` is how many requests this one counts as. None counts as more than a whole allowance. */
  admit(caller: string, weight = 1): void {
    // Whole milliseconds, so that rounding cannot refuse a request that takes exactly a whole allowance.
    const now = Math.floor(performance.now());
    this.#sweep(now);
    const seconds = Math.min(weight / this.#perSecond, BURST_SECONDS);
    const wholeAt = Math.max(now, this.#wholeAt.get(caller) ?? now) + seconds * 1000;
    const waitSeconds = (wholeAt - now) / 1000 - BURST_SECONDS;
    if (waitSeconds > 0) {
      const detail = `Too many requests: the limit is ${this.#perSecond} a second for each caller${weight > 1 ? `, and one of this size counts as ${Math.ceil(weight)}` : ''}.`;
      throw new GatewayError('rate-limited', detail, { retryAfterSeconds: Math.ceil(waitSeconds) });
    }
    this.#wholeAt.set(caller, wholeAt);
  }

  #sweep(now: number): void {
    if (now - this.#sweptAt < BURST_SECONDS * 1000) return;
    this.#sweptAt = now;
    for (const [caller, wholeAt] of this.#wholeAt) if (wholeAt < now) this.#wholeAt.delete(caller);
  }
}
