import { BUSY_MS } from './schedule.ts';

/** Twice the time between the app's own requests, so that one open page keeps the turns going. */
export const INTEREST_MS = 30_000;

/** Work that goes on in turns while anyone asks for it. Its own clock sets the pace, so many askers cost what one does. */
export class Turns {
  readonly #work: () => Promise<void>;
  readonly #signal: AbortSignal;
  #askedAt = -Infinity;
  /** The turn under way or, during the pause after it, the last. */
  #current: Promise<void> | undefined;

  constructor(work: () => Promise<void>, signal: AbortSignal) {
    this.#work = work;
    this.#signal = signal;
  }

  /** Resolves when the current turn has ended. Never rejects. */
  ask(): Promise<void> {
    this.#askedAt = Date.now();
    return (this.#current ??= this.#take());
  }

  async #take(): Promise<void> {
    // A provider that cannot be read is already reported by its index.
    await this.#work().catch(() => {});
    setTimeout(() => {
      const isWanted = !this.#signal.aborted && Date.now() - this.#askedAt < INTEREST_MS;
      this.#current = isWanted ? this.#take() : undefined;
    }, BUSY_MS).unref();
  }
}
