import { setTimeout as sleep } from 'node:timers/promises';
import { GatewayError } from '../gateway-error.ts';

/** Locks that other replicas see. */
export interface SharedLocks {
  tryLock(key: string): Promise<boolean>;
  unlock(key: string): Promise<void>;
  close(): Promise<void>;
}

const MAX_WAIT_MS = 60_000;
const POLL_MS = 25;

const busy = (): GatewayError =>
  new GatewayError('busy', 'Other writes to this resource are still under way. Nothing was written.', {
    retryAfterSeconds: 5,
  });

/** One task at a time for each key: in order of arrival within this process, and never in two replicas at once. */
export class Locks {
  readonly #shared: SharedLocks | undefined;
  readonly #lastInLine = new Map<string, Promise<unknown>>();

  constructor(shared?: SharedLocks) {
    this.#shared = shared;
  }

  hold<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    const deadline = performance.now() + MAX_WAIT_MS;
    return this.#inLine(key, async () => {
      while (performance.now() < deadline) {
        const done = await this.#runIfUnshared(key, task);
        if (done) return done.result;
        await sleep(POLL_MS);
      }
      throw busy();
    });
  }

  /** Does nothing when the key is taken. */
  async holdIfFree(key: string, task: () => Promise<unknown>): Promise<void> {
    if (!this.#lastInLine.has(key)) await this.#inLine(key, () => this.#runIfUnshared(key, task));
  }

  #inLine<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    const turn = (this.#lastInLine.get(key) ?? Promise.resolve()).then(task, task).finally(() => {
      if (this.#lastInLine.get(key) === turn) this.#lastInLine.delete(key);
    });
    this.#lastInLine.set(key, turn);
    return turn;
  }

  async #runIfUnshared<Result>(
    key: string,
    task: () => Promise<Result>,
  ): Promise<{ result: Result } | undefined> {
    if (this.#shared && !(await this.#shared.tryLock(key))) return undefined;
    try {
      return { result: await task() };
    } finally {
      await this.#shared?.unlock(key);
    }
  }
}
