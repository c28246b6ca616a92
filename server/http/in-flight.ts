import { GatewayError } from '#server/base/gateway-error.ts';

/** Measured in bodies of the maximum size. */
const MOST_AT_ONCE = 3;

/** Raises a request's weight to this share of the limits on one body, or refuses the request. */
export type Weigh = (share: number) => void;

/** What each caller has in progress. A request holds its memory while it waits for a provider, so many must not add up. */
export class InFlightLimit {
  readonly #shares = new Map<string, { total: number; requests: number }>();

  async run<Result>(caller: string, work: (weigh: Weigh) => Promise<Result>): Promise<Result> {
    const held = this.#shares.get(caller) ?? { total: 0, requests: 0 };
    this.#shares.set(caller, held);
    held.requests++;
    let own = 0;
    try {
      return await work((share) => {
        if (share <= own) return;
        if (held.total - own + share > MOST_AT_ONCE) {
          const detail = 'Your other large requests are still being answered. Try again in a moment.';
          throw new GatewayError('rate-limited', detail, { retryAfterSeconds: 1 });
        }
        held.total += share - own;
        own = share;
      });
    } finally {
      held.total -= own;
      if (--held.requests === 0) this.#shares.delete(caller);
    }
  }
}
