/** No provider is read again sooner than this after a refresh ends. Cloudfleet asks for five seconds. */
export const BUSY_MS = 5000;
export const WATCHED_MS = 15_000;
export const IDLE_MS = 5 * 60_000;
/** How long a look keeps a connection on the faster pace. */
export const ATTENTION_MS = 60_000;

/** Runs one refresh at a time. Readers set its pace, never its number: a look makes no call of its own. */
export class Schedule {
  readonly #refresh: () => Promise<void>;
  readonly #signal: AbortSignal;
  #timer: NodeJS.Timeout | undefined;
  #running = false;
  #endedAt = -Infinity;
  #lookedAt = -Infinity;
  #hurried = false;

  /** `refresh` must not reject. */
  constructor(refresh: () => Promise<void>, signal: AbortSignal) {
    this.#refresh = refresh;
    this.#signal = signal;
    signal.addEventListener('abort', () => clearTimeout(this.#timer));
  }

  look(): void {
    const wasWatched = this.#isWatched();
    this.#lookedAt = Date.now();
    if (!wasWatched) this.#arm();
  }

  /** Something is changing, so the next refresh comes as soon as it may. */
  hurry(): void {
    this.#hurried = true;
    this.#arm();
  }

  async run(): Promise<void> {
    this.#running = true;
    this.#hurried = false;
    await this.#refresh();
    this.#running = false;
    this.#endedAt = Date.now();
    this.#arm();
  }

  #isWatched(): boolean {
    return Date.now() - this.#lookedAt < ATTENTION_MS;
  }

  #arm(): void {
    if (this.#running || this.#signal.aborted) return;
    const pause = this.#isWatched() ? (this.#hurried ? BUSY_MS : WATCHED_MS) : IDLE_MS;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.run(), Math.max(0, this.#endedAt + pause - Date.now())).unref();
  }
}
